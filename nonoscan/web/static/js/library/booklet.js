// @ts-check
// The dialog that makes one PDF of the chosen puzzles and drawings.

/** @import {Puzzle} from "../types.js" */
import { blobOf, download } from "../download.js";
import { drawnPuzzle } from "../draw/drawing.js";
import { find, part } from "../elements.js";
import { showNotices } from "../notices.js";
import { bookletChoices } from "../printing.js";
import { Latest, info, post } from "../server.js";
import { count } from "../words.js";
import { isInDoubt, titleOf } from "./entries.js";
import { load } from "./store.js";

const dialog = find("booklet-dialog", HTMLDialogElement);
const notes = part("booklet-notes");
const requests = new Latest();
/** @type {Puzzle[]} */
let puzzles = [];

/** @param {string[]} ids They are printed in the order in which they were added. */
export async function openBooklet(ids) {
  const entries = [];
  for (const id of ids) {
    const entry = await load(id);
    if (entry && !entry.deleted) entries.push(entry);
  }
  entries.sort((one, other) => one.created - other.created);
  puzzles = entries.flatMap(({ source, drawing }) =>
    drawing ? drawnPuzzle(drawing.picture, drawing.title) : (source?.puzzle ?? []),
  );
  const cautions = entries.flatMap(({ source }) => {
    if (source && !source.puzzle) return `“${titleOf(source)}” has no puzzle, and is left out`;
    return source && isInDoubt(source) ? `some clues of “${titleOf(source)}” are in doubt` : [];
  });
  part("booklet-heading").textContent = `A booklet of ${count(puzzles.length, "puzzle")}`;
  showNotices(notes, cautions, "warn");
  dialog.showModal();
}

function write() {
  const title = find("booklet-title", HTMLInputElement).value;
  const request = { puzzles, title, ...bookletChoices() };
  showNotices(notes, ["Solving and grading the puzzles"], "");
  requests.run({
    ask: (/** @type {AbortSignal} */ signal) =>
      post(`booklet?timeout=${info.limits.seconds}`, request, signal),
    done: (/** @type {{data: string, type: string, warnings: string[]}} */ answer) => {
      showNotices(notes, answer.warnings, "warn");
      if (answer.warnings.length === 0) dialog.close();
      download(blobOf(answer.data, answer.type), { puzzle: { title }, name: "booklet" }, ".pdf");
    },
    failed: (/** @type {string} */ error) => showNotices(notes, [error], "bad"),
  });
}

part("booklet-download").onclick = write;
dialog.onclose = () => requests.cancel();
