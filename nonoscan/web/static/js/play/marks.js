// @ts-check
// A player's marks on a puzzle whose size or colours may have been corrected since.

/** @import {Puzzle} from "../types.js" */
import { inksOf } from "../clues.js";
import { EMPTY, isInk } from "../grid.js";

/**
 * The marks fitted to the puzzle, with its givens. `spare` fills in what the marks can't say.
 * @param {Puzzle} puzzle
 * @param {string[] | null} marks
 * @param {string[] | null} [spare]
 */
export function boardOf(puzzle, marks, spare) {
  const inks = inksOf(puzzle);
  /** @type {(top: number, left: number) => string} */
  const valueAt = (top, left) => {
    const given = puzzle.givens?.[top]?.[left] ?? EMPTY;
    if (given !== EMPTY) return given;
    const earlier = spare?.[top]?.[left] ?? EMPTY;
    const value = marks?.[top]?.[left] ?? earlier;
    if (!isInk(value) || inks.includes(value)) return value;
    return inks.includes(earlier) ? earlier : inks[0];
  };
  return puzzle.rows.map((_, top) => puzzle.columns.map((_, left) => valueAt(top, left)).join(""));
}
