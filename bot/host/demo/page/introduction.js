// The toolbar, and the note that tells a first-time visitor what to try.

import { showConsole } from "./scrolling.js";
import { byId, onStateChange } from "./simcord.js";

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

export function introduce() {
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

  // The note waits for the channel, since it would cover the banner of a page that cannot open.
  let isDue = !sessionStorage.getItem("introduced");
  onStateChange((state) => {
    if (!isDue || !state.authorized) return;
    isDue = false;
    byId("about").showModal();
  });
}
