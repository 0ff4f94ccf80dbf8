// @ts-check
// The whole clues of the current row and column, under a board whose bands may be cut short.

/** @import {Line, Puzzle} from "../types.js" */
import { clueAt, inkOf, lengthOf } from "../clues.js";
import { element } from "../dom.js";
import { tint } from "../inks.js";
import { lineName } from "../words.js";

/**
 * @param {Puzzle} puzzle
 * @param {Line[]} lines
 * @returns {HTMLElement[]}
 */
export const captionOf = (puzzle, lines) =>
  lines.map((line) => {
    const clue = clueAt(puzzle, line);
    const numbers = (clue.length ? clue : [0]).flatMap((/** @type {unknown} */ run) => [
      tint(element("b", {}, lengthOf(run)), puzzle.colors[inkOf(run)]),
      " ",
    ]);
    return element("span", {}, `${lineName(line)}: `, ...numbers);
  });
