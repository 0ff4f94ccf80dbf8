// @ts-check
// What the board adds to the marks: ticked numbers and, if the player wants, crosses and warnings.

/** @import {Line, Mark, Puzzle} from "../types.js" */
import { clueAt, clueText } from "../clues.js";
import { find } from "../elements.js";
import { CROSSED, EMPTY, cellsOf, linesOf, withCells } from "../grid.js";
import { isInDoubt } from "../library/entries.js";
import { Saved } from "../saved.js";
import { source } from "../source.js";
import { currentGame, note } from "./game.js";
import { canBeFinished, isFinished } from "./progress.js";

export const aids = new Saved("aids", {});

/**
 * Neither aid is given while a clue may be misread, since right marks could then look wrong.
 * @param {"cross" | "warn"} aid
 */
const isOn = (aid) => aids.value[aid] && source.value && !isInDoubt(source.value);

/**
 * The marks with the rest of each finished line crossed out. Those crosses are no moves: they
 * don't count in the score, and they go when the line changes.
 * @param {Puzzle} puzzle
 * @param {string[]} marks
 * @returns {string[]}
 */
export function withCrosses(puzzle, marks) {
  if (!isOn("cross")) return marks;
  const finished = linesOf(puzzle).filter((line) => isFinished(puzzle, marks, line));
  const names = new Set(finished.map(({ line, number }) => `${line} ${number}`));
  /** @type {Mark[]} */
  const rest = cellsOf(marks).filter(
    (/** @type {Mark} */ { row, column, value }) =>
      value === EMPTY && (names.has(`row ${row}`) || names.has(`column ${column}`)),
  );
  return withCells(
    marks,
    rest.map((cell) => ({ ...cell, value: CROSSED })),
  );
}

/** @type {(puzzle: Puzzle, marks: string[]) => unknown[]} */
export const brokenLines = (puzzle, marks) =>
  isOn("warn") ? linesOf(puzzle).filter((line) => !canBeFinished(puzzle, marks, line)) : [];

/**
 * A tick names its clue, so that it lapses when the clue is corrected.
 * @type {(puzzle: Puzzle, line: Line, run: number) => string}
 */
export const tickOf = (puzzle, line, run) =>
  `${line.line} ${line.number}: ${clueText(clueAt(puzzle, line))}: ${run}`;

/** @type {(puzzle: Puzzle, line: Line, run: number) => void} */
export function toggleTick(puzzle, line, run) {
  if (run >= (clueAt(puzzle, line) ?? []).length) return;
  /** @type {Set<string>} */
  const ticks = new Set(currentGame().ticks);
  const tick = tickOf(puzzle, line, run);
  if (!ticks.delete(tick)) ticks.add(tick);
  note({ ticks: [...ticks] });
}

for (const aid of ["cross", "warn"]) {
  const box = find(`aid-${aid}`, HTMLInputElement);
  const show = () => (box.checked = Boolean(aids.value[aid]));
  box.onchange = () => aids.set({ ...aids.value, [aid]: box.checked });
  aids.watch(show);
  show();
}
