import { byId } from "./simcord.js";

// simcord runs a command only once it has been picked from the list. Typed out and sent, it would be posted as chat.
export function runTypedCommands() {
  const composer = byId("channel-composer");
  document.addEventListener(
    "submit",
    (event) => {
      const typed = byId("channel-composer-input")?.value.trim();
      const listed = [...document.querySelectorAll(".command-entry")];
      if (event.target !== composer || !typed?.startsWith("/") || !listed.length) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const exact = listed.find((entry) => entry.querySelector("strong").textContent === typed);
      (exact ?? listed[0]).click();
      if (exact) setTimeout(() => composer.requestSubmit());
    },
    { capture: true },
  );
}
