import { byId } from "./simcord.js";

// simcord's status line is hidden, since it mostly reports success. This shows its failures, in a visitor's words.
export function showTrouble() {
  document.body.insertAdjacentHTML("beforeend", `<p id="trouble" role="alert" hidden></p>`);
  const status = byId("action-status");
  const trouble = byId("trouble");
  new MutationObserver(() => {
    let words = "";
    if (status.textContent.includes("not completed")) {
      words = "That did not go through. The message may have changed, so look again.";
    } else if (/uncertain|interrupted|unavailable|ended/.test(status.textContent)) {
      words = "The demo is not answering. Is it still running in your terminal?";
    }
    trouble.textContent = words;
    trouble.hidden = !words;
  }).observe(status, { childList: true });
}
