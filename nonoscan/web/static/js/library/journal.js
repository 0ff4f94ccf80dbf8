// @ts-check
// Entries that IndexedDB has not taken yet. localStorage writes at once, so they outlive the tab.

/** @import {Entry} from "../types.js" */
import { isEntry } from "./checks.js";

const PREFIX = "nonoscan.unsaved.";

/**
 * @param {string} key
 * @param {Entry | null} entry Null strikes it out.
 */
export function jot(key, entry) {
  try {
    if (entry) localStorage.setItem(PREFIX + key, JSON.stringify(entry));
    else localStorage.removeItem(PREFIX + key);
  } catch {
    // The entry is still in memory, and the page says so when it can't be stored.
  }
}

/** @returns {Entry[]} */
export function jotted() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage[key]))
      .filter(isEntry);
  } catch {
    return [];
  }
}
