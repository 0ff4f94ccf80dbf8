// @ts-check
// The play log: a list of actions such as F-5-3-1586485456389, where a fill may add its colour.

/** @import {Mark, Puzzle} from "../types.js" */
import { inksOf } from "../clues.js";
import { CROSSED, EMPTY, FILLED, blankGrid, cellsOf, isInk, valueAt, withCells } from "../grid.js";
import { timeOf } from "./clock.js";

/** @param {string[]} log */
export const lastTime = (log) => timeOf(log[log.length - 1]);

/**
 * @param {Mark[]} marks
 * @param {number} time
 */
export const actionsOf = (marks, time) =>
  marks.map(({ row, column, value }) => {
    const type = isInk(value) ? "F" : value === CROSSED ? "M" : "C";
    const color = isInk(value) && value !== FILLED ? [value] : [];
    return [type, column - 1, row - 1, time, ...color].join("-");
  });

/**
 * The marks that the actions make, on a puzzle whose size or colours may have been corrected since.
 * @param {Puzzle} puzzle
 * @param {string[]} log
 */
function marksIn(puzzle, log) {
  const inks = inksOf(puzzle);
  return log
    .map((action) => {
      const [type, x, y, time, ink] = action.split("-");
      const value = { M: CROSSED, C: EMPTY }[type] ?? (inks.includes(ink) ? ink : inks[0]);
      return { row: Number(y) + 1, column: Number(x) + 1, value, time: Number(time) };
    })
    .filter(({ row, column }) => row <= puzzle.height && column <= puzzle.width);
}

/** @type {(puzzle: Puzzle, log: string[]) => string[]} */
export const fittedLog = (puzzle, log) =>
  marksIn(puzzle, log).flatMap((mark) => actionsOf([mark], mark.time));

/** @type {(puzzle: Puzzle, log: string[]) => string[]} */
export const replay = (puzzle, log) => withCells(blankGrid(puzzle), marksIn(puzzle, log));

/**
 * The marks that turn one board into the other.
 * @type {(before: string[], after: string[]) => Mark[]}
 */
export const differences = (before, after) =>
  cellsOf(after).filter((/** @type {Mark} */ cell) => valueAt(before, cell) !== cell.value);
