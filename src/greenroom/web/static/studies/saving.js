// Keeping a page's work on the server: as a draft after each change, and at last as the answer.
import { call } from "../api.js";
import { $, complain } from "./elements.js";

// Drafts go one at a time, so that an older one cannot overtake a newer.
export function drafts(api, read, onSaved = () => {}) {
  let sending = null;
  let changed = false;
  let unsaved = false;
  async function drain() {
    while (changed) {
      changed = false;
      try {
        await call("POST", api, { body: { given: read() }, repeatable: true });
        unsaved = changed;
      } catch (error) {
        complain(error.message);
      }
    }
    sending = null;
    if (!unsaved) onSaved();
  }
  window.addEventListener("pagehide", () => unsaved && navigator.sendBeacon(api, JSON.stringify({ given: read() })));
  return () => {
    changed = unsaved = true;
    sending ??= drain();
  };
}

// `lacking` gives a message if the page cannot be sent in yet. Returns the function that saves a draft.
export function screen(read, lacking = () => "") {
  const { api } = $("screen").dataset;
  $("screen").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (complain(lacking())) return;
    $("send").disabled = true;
    try {
      await call("POST", api, { body: { given: read(), done: true }, repeatable: true });
      // Unlike a reload, this carries neither the scroll position nor the answers to the next page.
      location.replace(location.pathname);
    } catch (error) {
      complain(error.message);
      $("send").disabled = false;
    }
  });
  for (const box of document.querySelectorAll("[data-scroll-down]")) box.scrollTop = box.scrollHeight;
  const save = drafts(api, read, () => ($("saved").textContent = "Saved."));
  return () => {
    $("saved").textContent = "Saving…";
    complain("");
    save();
  };
}
