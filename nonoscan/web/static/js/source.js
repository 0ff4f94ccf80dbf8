// The open puzzle, which Read, Solve and Play share.
//
// The value is null or {id, name, puzzle, marks, status, repairs, doubts, notes, checked, page,
// edited}.
// `puzzle` is null while a picture waits for its corners. `checked` lists the suspect lines that
// the user has looked at. The picture itself, if there is one, is kept under the same `id`.

import { sameLine } from "./grid.js";
import { findPicture, keepPicture, newId } from "./pictures.js";
import { Saved } from "./saved.js";

export const source = new Saved("source", null);

const UNREAD = { name: "", marks: null, status: null, repairs: [], doubts: [], notes: [], page: 1 };

export function openSource(details, picture = {}) {
  const id = newId();
  keepPicture("source", { ...picture, id });
  source.set({ ...UNREAD, checked: [], ...details, id });
}

/** {id, file, image, width, height, mesh, strips}, or as much of that as the source has. */
export async function sourcePicture() {
  const id = source.value?.id;
  return (await findPicture("source", id)) ?? { id };
}

export const titleOf = ({ puzzle, name }) => puzzle?.title || name || "Untitled";

export const isChecked = (line) => source.value.checked.some((other) => sameLine(line, other));

export const openDoubts = () => source.value.doubts.filter((doubt) => !isChecked(doubt));

/** "doubtful" or "repaired" for such a line that the user has not yet looked at. */
export function suspicion(line) {
  const lists = { doubtful: source.value.doubts, repaired: source.value.repairs };
  const found = Object.keys(lists).find((kind) => lists[kind].some((at) => sameLine(at, line)));
  return isChecked(line) ? undefined : found;
}
