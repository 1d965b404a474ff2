// This is appended to simcord's script, in a block so that its names do not clash.
{
  const byId = (id) => document.getElementById(id);
  const timeline = byId("channel-timeline");
  const messages = byId("channel-message-list");

  const ABOUT = `
    <dialog id="about" aria-labelledby="about-title"><form method="dialog">
      <h2 id="about-title">Mothership Debt Bot</h2>
      <p>In the sci-fi horror RPG <i>Mothership</i>, a crew owes money and runs from the law. This unofficial Discord
        bot runs Jack Shirai's Debt and Outlaw rules: it rolls the checks, and remembers what follows.</p>
      <ol>
        <li>You play in the crew <b>Tin Widow</b>. Tap <b>Debt Check</b>. A d20 above the crew's Debt passes.</li>
        <li><b>Console</b>, at the top, goes back to the crew's scores and buttons. Try <b>Recap</b> there.</li>
        <li>To be the game master, change <b>You are</b> to <b>Warden</b>. Then tap <b>Warden</b> on the console, and
          <b>Suggest</b> for a ready-made job.</li>
      </ol>
      <p>This is the real bot on a simulated Discord, so typing <b>/</b> lists its commands. Nothing is kept.</p>
      <button>Play</button>
    </form></dialog>`;

  function introduce() {
    document.title = "Mothership Debt Bot demo";
    const picker = byId("viewer-picker");
    picker.previousSibling.textContent = "You are";
    picker.ariaLabel = "You are";
    byId("toolbar").ariaLabel = "Demo";
    byId("toolbar").insertAdjacentHTML(
      "beforeend",
      `<button id="show-console" class="ours" type="button">Console</button>
       <button id="show-about" class="ours" type="button">About</button>`,
    );
    document.body.insertAdjacentHTML("beforeend", ABOUT);
    byId("show-console").onclick = showConsole;
    byId("show-about").onclick = () => byId("about").showModal();
    byId("about").onclose = () => sessionStorage.setItem("introduced", "yes");
    if (!sessionStorage.getItem("introduced")) byId("about").showModal();
  }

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

  function showConsole() {
    const pinned = [...messages.children].findLast((message) => message.textContent.includes("Live, as of #"));
    if (pinned) {
      reveal(pinned, "bottom"); // where its buttons are
      return;
    }
    // The page holds only the latest 50 messages. Every result has a button that opens a console of one's own.
    const button = [...messages.querySelectorAll("button")].findLast((each) => each.textContent === "Console");
    (button ?? byId("history-older")).click();
  }

  // simcord's status line is hidden, since it mostly reports success. This shows its failures, in a visitor's words.
  function showTrouble() {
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

  // After each drawing, shows the reply: a new message, or else the tapped one if it has turned into another.
  // What is done in another tab is left where it lands, so that nobody is pulled away from what they are reading.
  function followReplies() {
    let viewer = null;
    let newestId = 0n;
    let tapped = null;
    let awaitsAReply = false;
    new MutationObserver(() => {
      if (window.simcordPreview.pendingAction) awaitsAReply = true;
    }).observe(byId("action-status"), { childList: true });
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

  // simcord runs a command only once it has been picked from the list. Typed out and sent, it would be posted as chat.
  function runTypedCommands() {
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

  introduce();
  runTypedCommands();
  showTrouble();
  followReplies();
}
