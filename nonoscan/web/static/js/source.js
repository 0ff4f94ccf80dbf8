// The open puzzle, which Read, Solve and Play share. Its value is null or a Source of types.js.

import { sameLine } from "./grid.js";
import { Part, slots } from "./library/slots.js";
import { loadAttachment } from "./library/store.js";

export const source = new Part(slots.puzzle, "source");

let loaded = {};

/** {id, image, width, height, mesh, strips}, or as much of that as the source has. */
export function sourcePicture() {
  const id = source.value?.picture ?? null;
  // Without the server the puzzle is shown with no picture, and the next look asks again.
  const failed = () => void (loaded = {});
  const load = async () => (id && (await loadAttachment(id).catch(failed))) || { id };
  if (loaded.id !== id) loaded = { id, picture: load() };
  return loaded.picture;
}

export const isChecked = (line) => source.value.checked.some((other) => sameLine(line, other));

export const isDealtWith = (line) => Boolean(source.value.vouched) || isChecked(line);

/** "doubtful" or "repaired" for such a line that the user has not yet looked at. */
export function suspicion(line) {
  const lists = { doubtful: source.value.doubts, repaired: source.value.repairs };
  const found = Object.keys(lists).find((kind) => lists[kind].some((at) => sameLine(at, line)));
  return isDealtWith(line) ? undefined : found;
}
