// Files that go to the user.

import { element } from "./dom.js";

/** The browser fetches the link a moment after the click, so it has to outlive it. */
const LINK_MS = 60_000;
const LONGEST_NAME = 80;

export const blobOf = (base64, type) =>
  new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type });

/** Saves the blob under a name made from the puzzle's title, or else from its file's name. */
export function download(blob, { puzzle, name = "" }, extension) {
  const title = puzzle.title || name.replace(/\.\w+$/, "");
  const stem = title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "puzzle";
  const href = URL.createObjectURL(blob);
  element("a", { href, download: [...stem].slice(0, LONGEST_NAME).join("") + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MS);
}
