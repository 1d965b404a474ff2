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

// Once a command is picked, simcord takes its options only in boxes, and would drop any that are typed out.
// So typing one turns the command back into text, which is then run whole.
export function takeOptionsTypedAfterAPick() {
  const fields = () => [...form.querySelectorAll(".command-option-input")];
  const goOnAsText = (typed) => {
    form.querySelector(".command-chip").dispatchEvent(new KeyboardEvent("keydown", { key: "Backspace" }));
    input.value += ` ${typed.trimStart()}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const onTheCommand = (event, typed) => {
    if (!event.target.matches(".command-chip") || fields().some((field) => field.value)) return;
    event.preventDefault();
    goOnAsText(typed);
  };

  form.addEventListener("keydown", (event) => {
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) onTheCommand(event, event.key);
  });
  form.addEventListener("paste", (event) => onTheCommand(event, event.clipboardData.getData("text")));
  form.addEventListener("input", ({ target }) => {
    const filled = fields().filter((field) => field.value);
    if (filled.length !== 1 || filled[0] !== target) return;
    const namesAnOption = fields().some((field) => target.value.trimStart().startsWith(`${field.dataset.option}:`));
    if (namesAnOption) goOnAsText(target.value);
  });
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
