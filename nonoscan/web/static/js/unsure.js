// @ts-check
// Marks that were read unsurely. They stay off the board, and ringed, until the user settles them.

/** @import {Cell, Mark} from "./types.js" */
import { inksOf } from "./clues.js";
import { part } from "./elements.js";
import { CROSSED, EMPTY, isInk, sameCell, valueAt, withCells } from "./grid.js";
import { remember } from "./history.js";
import { currentGame, move } from "./play/game.js";
import { source } from "./source.js";
import { count } from "./words.js";

/** @typedef {{cells: Mark[], settled: Mark[]}} Settlement Marks to make, and all that is settled. */

/** @type {(cells: Cell[]) => (cell: Cell) => boolean} */
const among = (cells) => (cell) => cells.some((other) => sameCell(cell, other));

/** @type {(cells: Cell[]) => Mark[]} */
export const asBlank = (cells) => cells.map(({ row, column }) => ({ row, column, value: EMPTY }));

/** Those that are on the board, which may have been resized, each as it seemed in today's inks. */
export function unsureMarks() {
  const { puzzle, unsure = [] } = source.value ?? {};
  if (!puzzle || unsure.length === 0) return [];
  const [inks, isSettled] = [inksOf(puzzle), among(currentGame().settled)];
  return unsure
    .filter(({ row, column }) => row <= puzzle.height && column <= puzzle.width)
    .map((mark) => ({
      ...mark,
      value: isInk(mark.value) && !inks.includes(mark.value) ? inks[0] : mark.value,
      settled: mark.settled || isSettled(mark),
    }));
}

export const unsettled = () => unsureMarks().filter(({ settled }) => !settled);

/** The board that the picture had, as far as it is sure or settled. */
export function pictureMarks() {
  const marks = source.value?.marks;
  const isOnIt = (/** @type {Cell} */ cell) => valueAt(marks, cell);
  return marks && withCells(marks, currentGame().settled.filter(isOnIt));
}

/**
 * The change to the game that takes the rings off these cells, if any has one.
 * @param {Mark[]} marks
 * @returns {{settled?: Mark[]}}
 */
export function settling(marks, ringed = unsettled()) {
  const fresh = marks
    .filter(among(ringed))
    .map(({ row, column, value }) => ({ row, column, value }));
  /** @type {Mark[]} */
  const earlier = currentGame().settled;
  const others = earlier.filter((mark) => !among(fresh)(mark));
  return fresh.length ? { settled: [...others, ...fresh] } : {};
}

/**
 * Says what the picture showed. Before the game has begun, that is no move.
 * @param {Settlement} settlement
 * @returns {Settlement} The one that takes it back.
 */
export function settle({ cells, settled }) {
  const before = currentGame();
  const onBoard = cells.filter((cell) => valueAt(before.marks, cell));
  move(onBoard, { settled }, { begins: false });
  const reverse = onBoard.map((cell) => ({ ...cell, value: valueAt(before.marks, cell) }));
  return { cells: reverse, settled: before.settled };
}

/**
 * In Read, its own Undo takes that back too.
 * @param {Mark[]} cells
 */
function take(cells) {
  const rings = settle({ cells, settled: settling(cells, unsureMarks()).settled ?? [] });
  if (!part("read").hidden && source.value)
    source.update({ history: remember(source.value.history, { rings }) });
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
  take([mark.settled ? { ...mark, value: next } : mark]);
}

/** @param {"read" | "play"} view */
export function showUnsure(view) {
  const open = unsettled();
  part(`${view}-unsure`).hidden = open.length === 0;
  part(`${view}-unsure-count`).textContent =
    `${count(open.length, "mark")} couldn't be read surely.`;
}

for (const view of ["read", "play"]) {
  part(`${view}-unsure-take`).onclick = () => take(unsettled());
  part(`${view}-unsure-leave`).onclick = () => take(asBlank(unsettled()));
}
