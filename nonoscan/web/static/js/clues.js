// Clues in the puzzle's JSON form, where a run is a number or [number, letter], and as typed text.

import { FILLED, isInk, sizeOf, upTo, valuesAlong } from "./grid.js";

const SIDES = { row: "rows", column: "columns" };

export const lengthOf = (run) => (Array.isArray(run) ? run[0] : run);

export const inkOf = (run) => (Array.isArray(run) ? run[1] : FILLED);

const makeRun = (length, ink) => (ink === FILLED ? length : [length, ink]);

export const runText = (run) => (Array.isArray(run) ? run.join("") : String(run));

export const clueText = (clue) => clue.map(runText).join(" ") || "0";

export const inksOf = (puzzle) => (hasColors(puzzle) ? Object.keys(puzzle.colors) : [FILLED]);

export const hasColors = (puzzle) => Object.keys(puzzle.colors ?? {}).length > 0;

export const hasClues = ({ rows, columns }) => [...rows, ...columns].some((clue) => clue.length);

export const clueAt = (puzzle, { line, number }) => puzzle[SIDES[line]][number - 1];

export const withClue = (puzzle, { line, number }, clue) => ({
  ...puzzle,
  [SIDES[line]]: puzzle[SIDES[line]].with(number - 1, clue),
  goal: null,
});

/** The clue that describes a line of a grid, or the filled cells in a line of marks. */
export const clueOf = (values) =>
  (values.match(/(.)\1*/g) ?? [])
    .filter(([ink]) => isInk(ink))
    .map((stretch) => makeRun(stretch.length, stretch[0]));

export function puzzleOf(grid, details = {}) {
  const { width, height } = sizeOf(grid);
  const clues = (line, last) =>
    upTo(last).map((number) => clueOf(valuesAlong(grid, { line, number })));
  const [rows, columns] = [clues("row", height), clues("column", width)];
  return { version: 1, width, height, colors: {}, rows, columns, givens: null, ...details };
}

/** The clue for text such as "3 1 2" or "3a, 1b". Throws an error that says what is wrong. */
export function parseClue(text, inks) {
  const words = text
    .toLowerCase()
    .split(/[\s,.;-]+/)
    .filter(Boolean);
  return words.flatMap((word) => {
    const [, digits, ink] = word.match(/^(\d{1,4})([a-z])?$/) ?? [];
    if (digits && Number(digits) === 0) return [];
    if (digits && inks.includes(ink ?? FILLED)) return [makeRun(Number(digits), ink ?? FILLED)];
    throw new SyntaxError(
      inks.includes(FILLED)
        ? "Write numbers with spaces between them, such as 3 1 2."
        : `Write each run as a number and a colour's letter (${inks.join(", ")}), such as 3${inks[0]}.`,
    );
  });
}

/** The fewest cells that hold the clue. Only runs of one colour need a gap between them. */
export const span = (clue) =>
  clue.reduce(
    (sum, run, index) =>
      sum + lengthOf(run) + (index > 0 && inkOf(clue[index - 1]) === inkOf(run) ? 1 : 0),
    0,
  );

export const total = (clues, ink) =>
  clues.flat().reduce((sum, run) => sum + (inkOf(run) === ink ? lengthOf(run) : 0), 0);
