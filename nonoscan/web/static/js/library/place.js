// @ts-check
// Where the user is. Each tab has its own place, and a new tab starts from the last one used.

/** @typedef {{puzzle?: string | null, drawing?: string | null, view?: string}} Place */

const KEY = "nonoscan.place";

/** @type {Record<string, "puzzle" | "drawing" | undefined>} The kind of entry that a view shows. */
const KINDS = { read: "puzzle", solve: "puzzle", play: "puzzle", draw: "drawing" };

/** @param {string} view */
export const kindOf = (view) => (Object.hasOwn(KINDS, view) ? KINDS[view] : undefined);

/** The view and the entry in an address such as #/play/ID. */
export function addressed() {
  const [, view = "", id = ""] = location.hash.split("/");
  try {
    return { view, id: decodeURIComponent(id) };
  } catch {
    return { view, id };
  }
}

/** @returns {Place} */
function recall() {
  try {
    return JSON.parse(sessionStorage[KEY] ?? localStorage[KEY]) ?? {};
  } catch {
    return {};
  }
}

export const place = recall();

/** @param {Place} changes */
export function moveTo(changes) {
  Object.assign(place, changes);
  try {
    sessionStorage[KEY] = localStorage[KEY] = JSON.stringify(place);
  } catch {
    // The page then opens at its start, and the work is in the library all the same.
  }
}

addEventListener("pagehide", () => moveTo({}));
