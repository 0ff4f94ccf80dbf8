// @ts-check
// Reading many files, or the pages of a book, into the library while the user goes on.

/** @import {Puzzle} from "../types.js" */
import { element } from "../dom.js";
import { find, part } from "../elements.js";
import { newEntry, newId, newSource } from "../library/entries.js";
import { alike } from "../library/finding.js";
import { attach, latestFrom, save, storageTrouble } from "../library/store.js";
import { Refusal } from "../server.js";
import { count, sentence } from "../words.js";
import { forgetPieces, notePiece } from "./parts.js";
import { extract, originOf, readingOf } from "./reading.js";

/**
 * @typedef {object} Task
 * @property {File} file
 * @property {{id: string, attached: boolean}} kept The attachment, which a file's pages share.
 * @property {number} page
 * @property {number} [pages] Unknown until a page has been read.
 */

/** @type {Task[]} */
let tasks = [];
const noTally = () => ({ read: 0, added: 0, known: 0 });
let tally = noTally();
/** @type {AbortController | null} */
let working = null;

/**
 * The frames of an animation are pages too, but they make no book.
 * @param {File} file
 */
const isBook = ({ type }) => !type.startsWith("image/") || type === "image/tiff";

/**
 * @param {Task} first
 * @param {number} pages
 * @returns {Task[]}
 */
const laterPages = (first, pages) =>
  Array.from({ length: isBook(first.file) ? pages - 1 : 0 }, (_, at) => ({
    ...first,
    page: at + 2,
    pages,
  }));

/** @param {File[]} files */
export const addFiles = (files) =>
  enqueue(
    files
      .toSorted((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }))
      .map((file) => ({ file, kept: { id: newId(), attached: false }, page: 1 })),
  );

/**
 * Adds whatever else a file holds, of which the first puzzle is open.
 * @param {File} file
 * @param {Task["kept"]} kept
 * @param {{puzzle: object | null, pages: number, puzzles: number}} answer
 */
export function addTheRest(file, kept, { puzzle, pages, puzzles }) {
  const first = { file, kept, page: 1, pages };
  const rest = [...(puzzles > 1 ? [first] : []), ...laterPages(first, pages)];
  enqueue(rest);
  // The open puzzle counts too. A page that has others is read again, and counted then.
  if (rest.length && puzzle && puzzles <= 1) tally[kept.attached ? "added" : "known"] += 1;
}

/** @param {Task[]} more */
function enqueue(more) {
  if (more.length === 0) return;
  if (tasks.length === 0) {
    tally = noTally();
    part("batch-faults").replaceChildren();
    forgetPieces();
  }
  tasks.push(...more);
  if (!working) work();
}

/** @param {Task} task */
const nameOf = ({ file, page, pages = 1 }) =>
  pages > 1 ? `${file.name}, page ${page}` : file.name;

/** @param {string} message */
const report = (message) => part("batch-faults").append(element("li", {}, message));

async function work() {
  const { signal } = (working = new AbortController());
  let obstacle = "";
  while (tasks.length && !obstacle) {
    const [task] = tasks;
    show(`Reading ${nameOf(task)} into the library…`);
    try {
      await read(task, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (error.passing) obstacle = sentence(error.message);
      else report(`${nameOf(task)}: ${sentence(error.message.replace(`${task.file.name}: `, ""))}`);
    }
    if (signal.aborted) return;
    if (obstacle) break;
    tasks.shift();
    tally.read += 1;
    if (tasks.length && storageTrouble())
      obstacle = "The rest waits until the library can store it.";
  }
  finish(obstacle);
}

/**
 * @param {Task} task
 * @param {AbortSignal} signal
 */
async function read(task, signal) {
  const { file, kept, page } = task;
  const answer = await extract([file], { page, all: true }, signal);
  signal.throwIfAborted();
  notePiece(file, answer);
  if (!task.pages) tasks.splice(1, 0, ...laterPages(task, answer.pages));
  task.pages = answer.pages;
  // A lone picture is kept even so, since its corners can be set by hand.
  if (!answer.puzzle) report(`${nameOf(task)}: No puzzle was found.`);
  if (!answer.puzzle && answer.pages > 1) return;
  // A booklet has them in the order in which they were added.
  const inOrder = [...[answer, ...answer.others].entries()].sort(
    ([, one], [, other]) => one.number - other.number,
  );
  for (const [index, found] of inOrder) {
    const origin = originOf(kept.id, page, index);
    const name = answer.others.length ? `${file.name} (${found.number})` : file.name;
    // The user may have opened this page meanwhile.
    if (await latestFrom(origin)) {
      if (found.puzzle) tally.added += 1;
      continue;
    }
    if (found.puzzle && (await wasAddedBefore(found.puzzle, task))) {
      tally.known += 1;
      continue;
    }
    if (!kept.attached) attach({ file }, kept.id);
    kept.attached = true;
    const reading = readingOf({ ...found, image: answer.image });
    // Its corners tell a later reading which of the page's puzzles is meant.
    const options = index ? { page, corners: found.geometry.corners.join(" ") } : { page };
    await save(
      newEntry({ source: newSource({ ...reading, name, files: [kept.id], options, origin }) }),
    );
    if (found.puzzle) tally.added += 1;
  }
}

/**
 * Whether the puzzle came from a file of this name on an earlier occasion.
 * @param {Puzzle} puzzle
 * @param {Task} task
 */
const wasAddedBefore = async (puzzle, { file, kept }) =>
  (await alike(puzzle)).some(
    ({ source }) => source?.name.startsWith(file.name) && !source.files.includes(kept.id),
  );

/** @param {string} obstacle */
function finish(obstacle) {
  working = null;
  const known = tally.known
    ? `; ${tally.known} ${tally.known > 1 ? "were" : "was"} there already`
    : "";
  show(`Added ${count(tally.added, "puzzle")} to the library${known}. ${obstacle}`);
}

/** @param {string} text */
function show(text) {
  const progress = find("batch-progress", HTMLProgressElement);
  Object.assign(progress, {
    max: tally.read + tasks.length,
    value: tally.read,
    hidden: !tasks.length,
  });
  part("batch").hidden = false;
  part("batch-text").textContent = text;
  part("batch-retry").hidden = Boolean(working) || tasks.length === 0;
  part("batch-stop").textContent = tasks.length ? "Stop" : "Dismiss";
}

part("batch-retry").onclick = work;
part("batch-stop").onclick = () => {
  if (tasks.length === 0) return void (part("batch").hidden = true);
  working?.abort();
  tasks = [];
  finish("");
};
addEventListener("beforeunload", (event) => working && event.preventDefault());
