// What the other scripts read from simcord's page.

export const byId = (id) => document.getElementById(id);

// Calls the listener with simcord's report of its state, whenever that may have changed.
// simcord has no event for this, but it rewrites its hidden status line on every change and every poll.
export function onStateChange(listener) {
  const observer = new MutationObserver(() => listener(window.simcordPreview));
  observer.observe(byId("action-status"), { childList: true });
  observer.observe(byId("preview-app"), { attributeFilter: ["aria-busy"] });
}
