// @ts-check
// The whole clues of the current row and column, under a board whose bands may be cut short.

/** @import {Line, Puzzle} from "../types.js" */
import { clueAt, inkOf, numberOf, printed } from "../clues.js";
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
    const signs = printed(clueAt(puzzle, line));
    const numbers = signs.flatMap((/** @type {unknown} */ run) => [
      tint(element("b", {}, numberOf(run)), puzzle.colors[inkOf(run)]),
      " ",
    ]);
    return element("span", {}, `${lineName(line)}: `, ...numbers);
  });
