// Carries who the visitor is, and what they were typing, across a reload. Each tab has its own memory.

import { byId, onStateChange } from "./simcord.js";

const picker = byId("viewer-picker");
const input = byId("channel-composer-input");

export function rememberTheVisitor() {
  let isRestored = false;
  let hasSwitchedPerson = false;

  onStateChange((state) => {
    if (!state.authorized || state.pendingAction) return;
    if (isRestored) {
      remember();
    } else if (!hasSwitchedPerson) {
      hasSwitchedPerson = true;
      restorePerson();
    } else {
      isRestored = true;
      restoreText(); // this comes second, because a change of person empties the box
    }
  });
  input.addEventListener("input", remember);
}

function remember() {
  sessionStorage.setItem("person", picker.selectedOptions[0].textContent); // ids change when the demo restarts
  sessionStorage.setItem("typed", input.isConnected ? input.value : "");
}

function restorePerson() {
  const person = [...picker.options].find((option) => option.textContent === sessionStorage.getItem("person"));
  if (!person || person.selected) return;
  person.selected = true;
  picker.dispatchEvent(new Event("change"));
}

function restoreText() {
  input.value ||= sessionStorage.getItem("typed") ?? "";
  input.dispatchEvent(new Event("input"));
}
