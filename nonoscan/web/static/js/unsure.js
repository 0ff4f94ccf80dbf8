// @ts-check
// Marks that were read unsurely. They stay off the board, and ringed, until the user settles them.

/** @import {Cell, Mark} from "./types.js" */
import { inksOf } from "./clues.js";
import { part } from "./elements.js";
import { CROSSED, EMPTY, isInk, sameCell, valueAt, withCells } from "./grid.js";
import { currentGame, game, move } from "./play/game.js";
import { source } from "./source.js";
import { count } from "./words.js";

/** Those that are on the board, which may have been resized, each as it seemed in today's inks. */
export function unsureMarks() {
  const { puzzle, unsure = [] } = source.value ?? {};
  if (!puzzle) return [];
  const inks = inksOf(puzzle);
  return unsure
    .filter(({ row, column }) => row <= puzzle.height && column <= puzzle.width)
    .map((mark) =>
      isInk(mark.value) && !inks.includes(mark.value) ? { ...mark, value: inks[0] } : mark,
    );
}

export const unsettled = () => unsureMarks().filter(({ settled }) => !settled);

/**
 * Takes the rings off these cells.
 * @param {Cell[]} cells
 */
export function unring(cells) {
  const among = (/** @type {Cell} */ mark) => cells.some((cell) => sameCell(cell, mark));
  if (!source.value || !unsettled().some(among)) return;
  const unsure = source.value.unsure.map((mark) =>
    among(mark) ? { ...mark, settled: true } : mark,
  );
  source.update({ unsure });
}

/**
 * Says what the picture showed. Before the game has begun, that is no move.
 * @param {Mark[]} marks
 */
function settle(marks) {
  const cells = marks.map(({ row, column, value }) => ({ row, column, value }));
  if (game.value) move(cells);
  if (source.value?.marks) source.update({ marks: withCells(source.value.marks, cells) });
  unring(cells);
}

/**
 * The first tap takes the mark as it seemed. Each further one goes on to the next kind of mark.
 * @param {Cell} cell
 */
export function cycle(cell) {
  const mark = unsureMarks().find((other) => sameCell(other, cell));
  if (!mark) return;
  const values = [...inksOf(source.value?.puzzle), CROSSED, EMPTY];
  const next = values[(values.indexOf(valueAt(currentGame().marks, cell)) + 1) % values.length];
  settle([mark.settled ? { ...mark, value: next } : mark]);
}

/** @param {"read" | "play"} view */
export function showUnsure(view) {
  const open = unsettled();
  part(`${view}-unsure`).hidden = open.length === 0;
  part(`${view}-unsure-count`).textContent =
    `${count(open.length, "mark")} couldn't be read surely.`;
}

for (const view of ["read", "play"]) {
  part(`${view}-unsure-take`).onclick = () => settle(unsettled());
  part(`${view}-unsure-leave`).onclick = () => unring(unsettled());
}
