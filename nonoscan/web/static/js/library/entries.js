// @ts-check
// Entries of the library as plain data: making, changing, comparing and summing them up.
//
// nonoscan/library/entries.py has the same rules for titles, copies and doubts.

/** @import {Card, Entry, Parts, Source, Stamp, Summary} from "../types.js" */
import { linesOf, sameLine, sizeOf } from "../grid.js";
import { NO_HISTORY } from "../history.js";
import { boardOf } from "../play/marks.js";
import { isFinished, isSolved } from "../play/progress.js";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const THIS_TAB = newId();
let changes = 0;

/**
 * @param {Partial<Source>} details
 * @returns {Source}
 */
export const newSource = (details) => ({
  name: "",
  puzzle: null,
  files: [],
  picture: null,
  origin: null,
  options: {},
  pages: 1,
  marks: null,
  unsure: [],
  status: null,
  repairs: [],
  doubts: [],
  causes: [],
  photo: false,
  notes: [],
  checked: [],
  edited: false,
  history: NO_HISTORY,
  ...details,
  id: newId(),
});

/** @param {Parts} parts */
export function newEntry(parts) {
  const now = Date.now();
  const stamp = { id: newId(), created: now, changed: now, deleted: false, writer: THIS_TAB };
  return revised({ ...stamp, versions: {}, attachments: [], ...parts });
}

/**
 * The entry as this tab's next version of it.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function revised(entry) {
  const { source, drawing } = entry;
  const used = [...(source?.files ?? []), source?.picture, drawing?.picture.tracing?.id];
  return {
    ...entry,
    writer: THIS_TAB,
    versions: { ...entry.versions, [THIS_TAB]: ++changes },
    attachments: [...new Set([...entry.attachments, ...used.flatMap((id) => id ?? [])])],
  };
}

/**
 * Whether `later` has every change that `earlier` has.
 * @param {Stamp} later
 * @param {Stamp} earlier
 */
export const covers = (later, earlier) =>
  Object.entries(earlier.versions).every(([tab, change]) => (later.versions[tab] ?? 0) >= change);

/** @param {Source} source */
export function titleOf({ puzzle, name, options, pages }) {
  const page = pages > 1 ? `, page ${options.page ?? 1}` : "";
  return puzzle?.title || (name ? name + page : "Untitled");
}

/**
 * @param {Entry} entry
 * @param {string} title
 * @returns {Entry}
 */
export function retitled(entry, title) {
  const { source, drawing } = entry;
  if (drawing) return { ...entry, drawing: { ...drawing, title } };
  if (!source) return entry;
  const change = source.puzzle ? { puzzle: { ...source.puzzle, title } } : { name: title };
  return { ...entry, source: { ...source, ...change } };
}

/**
 * @param {Entry} entry
 * @param {string} id
 * @returns {Entry}
 */
export function copyOf(entry, id) {
  const copy = { ...retitled(entry, `${cardOf(entry).title} (copy)`), id };
  return copy.source ? { ...copy, source: { ...copy.source, id, origin: null } } : copy;
}

/**
 * The doubted lines that the user has not dealt with.
 * @param {Source} source
 */
export const openDoubts = ({ doubts, checked, vouched }) =>
  doubts.filter((doubt) => !vouched && !checked.some((line) => sameLine(line, doubt)));

/**
 * Whether a side of the puzzle is out of sight, so that no line is known to be whole.
 * @param {Source} source
 */
export const isPartial = ({ causes, vouched }) => !vouched && causes.some(({ side }) => side);

/** @param {Source} source */
export function isInDoubt(source) {
  const { status, doubts, edited, vouched } = source;
  if (isPartial(source) || openDoubts(source).length > 0) return true;
  return status === "doubtful" && doubts.length === 0 && !edited && !vouched;
}

/**
 * @param {Entry} entry It may lack its undo steps and log, as those of the server's list do.
 * @returns {Card}
 */
export function cardOf({ source, game, drawing, ...stamp }) {
  if (source) return { ...stamp, ...puzzleSummary(source, game) };
  if (!drawing) throw new TypeError("an entry holds a puzzle or a drawing");
  const { grid, colors, background } = drawing.picture;
  const face = { ...sizeOf(grid), grid, colors, background };
  const title = drawing.title || "Untitled";
  return { ...stamp, kind: "drawing", title, state: "Drawing", origin: null, face };
}

/** @param {Card} card */
export const needsChecking = ({ state }) => state === "Doubtful" || state === "No puzzle found";

/**
 * Its face is the player's board, and never the answer.
 * @param {Source} source
 * @param {Entry["game"]} game
 * @returns {Summary}
 */
function puzzleSummary(source, game) {
  const { puzzle, origin } = source;
  const title = titleOf(source);
  if (!puzzle) return { kind: "puzzle", title, origin, state: "No puzzle found", face: null };
  const { width, height, colors, background } = puzzle;
  const grid = boardOf(puzzle, game?.marks ?? source.marks, game?.spare);
  const lines = linesOf(puzzle);
  const finished = lines.filter((line) => isFinished(puzzle, grid, line)).length;
  const progress = isSolved(puzzle, grid) ? "Solved" : `${finished} of ${lines.length} lines`;
  const begun = /[^.]/.test(grid.join(""));
  const state = isInDoubt(source) ? "Doubtful" : begun ? progress : "Not started";
  return {
    kind: "puzzle",
    title,
    origin,
    state,
    face: { width, height, grid, colors, background },
  };
}
