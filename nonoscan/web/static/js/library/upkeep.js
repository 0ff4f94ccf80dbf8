// @ts-check
// What the page says about the browser's storage, and its request that the storage be kept.

import { part } from "../elements.js";
import { backUp } from "./backup.js";
import { flush, storageTrouble, watchLibrary } from "./store.js";

let asked = false;

/** Firefox puts the question to the user, so it waits until there is something to keep. */
export function askToPersist() {
  if (asked) return;
  asked = true;
  // Pages that come over plain HTTP from another computer have no such manager.
  navigator.storage?.persist().then(showPersistence, () => {});
}

/** @param {boolean} granted */
function showPersistence(granted) {
  part("library-risk").hidden = granted;
}

function showTrouble() {
  const trouble = storageTrouble();
  const full = trouble instanceof DOMException && trouble.name === "QuotaExceededError";
  part("storage").hidden = !trouble;
  part("storage-text").textContent = full
    ? "The browser's storage is full. What it had is safe, but your latest work is not saved. Delete something for good, or save the library to a file."
    : "The browser refuses to store your work. Save the library to a file before you close this page.";
}

watchLibrary(showTrouble);
navigator.storage?.persisted().then(showPersistence, () => {});
part("storage-retry").onclick = flush;
part("storage-save").onclick = backUp;
