// @ts-check
// Several clues that are pasted into one field of the editor.

/** @import {Clue, Line, Puzzle} from "../types.js" */
import { inksOf, parseClue, totals } from "../clues.js";
import { info } from "../server.js";
import { source } from "../source.js";
import { tell } from "../toast.js";
import { count } from "../words.js";
import { resize } from "./edits.js";

/**
 * Whether the texts are all the rows and then all the columns, as their totals show.
 * @param {string[]} texts
 * @param {Puzzle} puzzle
 */
function areBothSides(texts, puzzle) {
  if (texts.length !== puzzle.height + puzzle.width) return false;
  const inks = inksOf(puzzle);
  try {
    /** @type {(Clue | null)[]} */
    const clues = texts.map((text) => parseClue(text, inks));
    const [rows, columns] = [clues.slice(0, puzzle.height), clues.slice(puzzle.height)];
    return inks.every((ink) => totals({ rows, columns }, ink).agree);
  } catch {
    return false;
  }
}

/**
 * Fills this line and those after it on its side, and offers to grow the puzzle for any left over.
 * @param {string[]} texts
 * @param {Line} first
 * @param {(line: Line, text: string) => unknown} type
 */
export function pasteClues(texts, { line, number }, type) {
  const { id, puzzle } = source.value ?? {};
  if (!puzzle) return;
  /** @type {(side: Line["line"], from: number, some: string[]) => void} */
  const fill = (side, from, some) =>
    some.forEach((text, at) => type({ line: side, number: from + at }, text));
  const side = line === "row" ? "height" : "width";
  const room = puzzle[side] - number + 1;
  const [fitting, rest] = [texts.slice(0, room), texts.slice(room)];
  fill(line, number, fitting);
  if (rest.length === 0) return;
  if (line === "row" && number === 1 && areBothSides(texts, puzzle)) return fill("column", 1, rest);
  const needed = puzzle[side] + rest.length;
  const act = () => {
    const now = source.value;
    if (!now?.puzzle || now.id !== id) return;
    resize({ width: now.puzzle.width, height: now.puzzle.height, [side]: needed });
    fill(line, puzzle[side] + 1, rest);
  };
  const offer = { label: `Grow to ${needed} ${line}s`, act, stays: true };
  const left = `The puzzle has ${count(puzzle[side], line)}, so ${count(rest.length, "clue")} didn't fit.`;
  tell(left, needed <= info.limits.side ? offer : undefined);
}
