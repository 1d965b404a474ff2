// Brings into view the message that a visitor wants next.

import { byId, onStateChange } from "./simcord.js";

const timeline = byId("channel-timeline");
const messages = byId("channel-message-list");

// Scrolls as little as shows the whole message. If it is taller than the screen, `end` says which end is shown.
function reveal(message, end = "top") {
  const screen = timeline.getBoundingClientRect();
  const showBottom = () => (timeline.scrollTop += Math.max(message.getBoundingClientRect().bottom - screen.bottom, 0));
  const showTop = () => (timeline.scrollTop -= Math.max(screen.top - message.getBoundingClientRect().top, 0));
  showBottom();
  showTop();
  if (end === "bottom") showBottom();
  timeline.dispatchEvent(new Event("scroll")); // or simcord's next drawing would scroll back
}

export function showConsole() {
  const pinned = [...messages.children].findLast((message) => message.textContent.includes("Live, as of #"));
  if (pinned) {
    reveal(pinned, "bottom"); // where its buttons are
    return;
  }
  // The page holds only the latest 50 messages. Every result has a button that opens a console of one's own.
  const button = [...messages.querySelectorAll("button")].findLast((each) => each.textContent === "Console");
  (button ?? byId("history-older")).click();
}

// After each drawing, shows the reply: a new message, or else the tapped one if it has turned into another.
// What is done in another tab is left where it lands, so that nobody is pulled away from what they are reading.
export function followReplies() {
  let viewer = null;
  let newestId = 0n;
  let tapped = null;
  let awaitsAReply = false;
  onStateChange((state) => {
    if (state.pendingAction) awaitsAReply = true;
  });
  messages.addEventListener(
    "click",
    (event) => {
      const message = event.target.closest("article");
      const isAControl = event.target.closest("button, [role=option]") !== null;
      if (message && isAControl) tapped = { message, text: message.textContent };
    },
    { capture: true },
  );
  new MutationObserver(() => {
    const last = messages.lastElementChild;
    if (byId("preview-app").ariaBusy === "true" || !last?.dataset.messageId) return;
    const lastId = BigInt(last.dataset.messageId);
    const hasSwitchedPerson = viewer !== window.simcordPreview.viewerId;
    if (hasSwitchedPerson || (awaitsAReply && lastId > newestId)) {
      byId("new-messages").hidden = true;
      timeline.scrollTop = timeline.scrollHeight;
      reveal(last);
      tapped = null;
      awaitsAReply = false;
    } else if (tapped?.message.isConnected && tapped.message.textContent !== tapped.text) {
      reveal(tapped.message);
      tapped = null;
      awaitsAReply = false;
    }
    viewer = window.simcordPreview.viewerId;
    newestId = lastId;
  }).observe(byId("preview-app"), { attributeFilter: ["aria-busy"] });
}
