// The page's part in running a command that was typed whole. The demo's process reads the text, and runs it.

import { byId, onStateChange } from "./simcord.js";

const form = byId("channel-composer");
const input = byId("channel-composer-input");

// While the list of commands is open, Enter only picks from it. This also sends a command that was typed in full.
export function sendWholeCommandsOnEnter() {
  const onKey = (event) => {
    if (event.target !== input || event.key !== "Enter") return;
    const typed = input.value.trim().toLowerCase();
    setTimeout(() => {
      const picked = window.simcordPreview.commandPicker.draft; // by now simcord has handled the key
      if (picked?.submittable && typed === `/${picked.invocation}`) form.requestSubmit();
    });
  };
  form.addEventListener("keydown", onKey, { capture: true });
}

// Says why a command could not be run. The words stay while it is corrected, and go once it is sent or given up.
export function showMistakes() {
  form.insertAdjacentHTML("afterbegin", `<p id="mistake" role="alert" hidden></p>`);
  const mistake = byId("mistake");
  const hideIfGivenUp = () => {
    if (!input.isConnected || !input.value.trim().startsWith("/")) mistake.hidden = true;
  };
  let lastRequestId = null;

  input.addEventListener("input", hideIfGivenUp);
  form.addEventListener("submit", () => (mistake.hidden = true));
  onStateChange(({ lastAction }) => {
    if (lastAction?.mistake && lastAction.requestId !== lastRequestId) {
      lastRequestId = lastAction.requestId;
      mistake.textContent = lastAction.mistake;
      mistake.hidden = false;
    }
    hideIfGivenUp();
  });
}
