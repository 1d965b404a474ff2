// The banner that says what is wrong, and what to do about it.

import { byId, onStateChange } from "./simcord.js";

const NO_KEY =
  "This address lacks its key. Open the whole address that the demo printed in your terminal, " +
  "including the part after the #.";
const WRONG_KEY =
  "The demo has been restarted, or this address was cut short. " +
  "Open the whole address that the demo last printed in your terminal.";
const NOT_ANSWERING =
  "The demo is not answering. Is it still running in your terminal? " +
  "If you restarted it, open the new address that it printed.";
const NOT_OPENED = "The demo could not open this page. Close its other tabs, and reload this one.";
const NOT_DONE = "That did not go through. The channel may have changed, so look again.";
const PERHAPS_NOT_DONE = "What you last did may not have gone through. Look before you try it again.";

const RETRY_DELAY = 1000; // milliseconds
// simcord does these by itself, so their failure is nothing for a visitor to act on.
const BACKGROUND_ACTIONS = ["configure_presentation", "autocomplete_command", "browse_candidates"];

const key = location.hash.slice(1);
let connectionTrouble = "";
let actionTrouble = "";

export function showTrouble() {
  document.body.insertAdjacentHTML("beforeend", `<p id="trouble" role="alert" hidden></p>`);
  if (!key) {
    connectionTrouble = NO_KEY;
    draw();
    return;
  }
  watchActions();
  watchTheConnection();
}

function draw() {
  const banner = byId("trouble");
  const words = connectionTrouble || actionTrouble;
  if (banner.textContent !== words) banner.textContent = words; // or a screen reader would keep repeating it
  banner.hidden = !words;
}

// Reports a tap or a command that failed, until the visitor makes another.
function watchActions() {
  if (sessionStorage.getItem("lostAnAction")) actionTrouble = PERHAPS_NOT_DONE;
  sessionStorage.removeItem("lostAnAction");
  let awaitedId = null;

  onStateChange(({ pendingAction, lastAction }) => {
    if (pendingAction && isWorthReporting(pendingAction)) awaitedId = pendingAction.requestId;
    if (lastAction && lastAction.requestId === awaitedId) actionTrouble = troubleWith(lastAction);
    draw();
  });
}

// A change of person is left out because the toolbar shows its outcome, and a reload makes one unasked.
function isWorthReporting(action) {
  return !BACKGROUND_ACTIONS.includes(action.kind) && action.kind !== "viewer";
}

function troubleWith(receipt) {
  if (receipt.mistake) return ""; // it is explained beside what was typed
  if (receipt.uncertain) return PERHAPS_NOT_DONE;
  return receipt.settlement === "settled" && receipt.acknowledgement !== "unacknowledged" ? "" : NOT_DONE;
}

// While simcord is out of touch, asks the demo why. Reloads the page if only that can mend it.
function watchTheConnection() {
  let isAsking = false;
  let reloadMayHelp = false; // a page that fails to open with the demo answering would reload for ever
  let lastActionMatters = false;

  async function askUntilMended() {
    isAsking = true;
    while (isOutOfTouch(window.simcordPreview)) {
      const trouble = await askTheDemo();
      const state = window.simcordPreview;
      if (trouble) {
        reloadMayHelp = true;
        connectionTrouble = trouble;
      } else if (hasGivenUp(state) && reloadMayHelp) {
        if (state.transport.uncertainRequestId && lastActionMatters) sessionStorage.setItem("lostAnAction", "yes");
        location.reload();
        return;
      } else if (hasGivenUp(state)) {
        connectionTrouble = NOT_OPENED;
      }
      draw();
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
    }
    isAsking = false;
    connectionTrouble = "";
    draw();
  }

  onStateChange((state) => {
    if (state.authorized) reloadMayHelp = true;
    if (state.pendingAction) lastActionMatters = isWorthReporting(state.pendingAction);
    if (!isAsking && isOutOfTouch(state)) askUntilMended();
  });
}

function isOutOfTouch(state) {
  return state.transport.state === "error" || hasGivenUp(state);
}

// simcord recovers from a missed poll by itself, but from none of these.
function hasGivenUp(state) {
  const neverOpened = state.diagnostics.some(({ code }) => code === "bootstrap-failed");
  const lostAnAction = state.transport.uncertainRequestId !== null;
  const hasExpired = byId("action-status").textContent.includes("session is unavailable");
  return neverOpened || lostAnAction || hasExpired;
}

// Returns what keeps this address from working, or nothing if it works.
async function askTheDemo() {
  try {
    const answer = await fetch("/demo/key", { headers: { "X-Demo-Key": key } });
    return answer.ok ? "" : WRONG_KEY;
  } catch {
    return NOT_ANSWERING;
  }
}
