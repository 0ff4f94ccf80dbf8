// Clues in the puzzle's JSON form, where a run is a number or [number, letter], and as typed text.
// null is what is unknown: a run's length, typed ?, or a whole clue, typed *.

import { FILLED, isInk, sizeOf, upTo, valuesAlong } from "./grid.js";

const SIDES = { row: "rows", column: "columns" };

export const lengthOf = (run) => (Array.isArray(run) ? run[0] : run);

export const numberOf = (run) => String(lengthOf(run) ?? "?");

const leastOf = (run) => lengthOf(run) ?? 1;

export const inkOf = (run) => (Array.isArray(run) ? run[1] : FILLED);

const makeRun = (length, ink) => (ink === FILLED ? length : [length, ink]);

const runText = (run) => numberOf(run) + (Array.isArray(run) ? run[1] : "");

export const clueText = (clue) => (clue ? clue.map(runText).join(" ") || "0" : "*");

/** What stands beside a line: its runs, or else one sign. */
export const printed = (clue) => (clue?.length ? clue : [clueText(clue)]);

export const isKnown = (clue) => Boolean(clue?.every((run) => lengthOf(run) !== null));

const hasUnknowns = ({ rows, columns }) => ![...rows, ...columns].every(isKnown);

export const inksOf = (puzzle) => (hasColors(puzzle) ? Object.keys(puzzle.colors) : [FILLED]);

export const hasColors = (puzzle) => Object.keys(puzzle.colors ?? {}).length > 0;

export const hasClues = ({ rows, columns }) => [...rows, ...columns].some((clue) => clue?.length);

export const clueAt = (puzzle, { line, number }) => puzzle[SIDES[line]][number - 1];

export function withClue(puzzle, { line, number }, clue) {
  const changed = { ...puzzle, [SIDES[line]]: puzzle[SIDES[line]].with(number - 1, clue) };
  return { ...changed, version: hasUnknowns(changed) ? 2 : 1, goal: null };
}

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

/** The clue for text such as "3 ? 2" or "3a, 1b". Throws an error that says what is wrong. */
export function parseClue(text, inks) {
  const words = text
    .toLowerCase()
    .split(/[\s,.;-]+/)
    .filter(Boolean);
  if (words.join() === "*") return null;
  return words.flatMap((word) => {
    const [, digits, ink] = word.match(/^(\d{1,4}|\?)([a-z])?$/) ?? [];
    const length = digits === "?" ? null : Number(digits);
    if (length === 0) return [];
    if (digits && inks.includes(ink ?? FILLED)) return [makeRun(length, ink ?? FILLED)];
    throw new SyntaxError(
      inks.includes(FILLED)
        ? "Write numbers with spaces between them, such as 3 1 2."
        : `Write each run as a number and a colour's letter (${inks.join(", ")}), such as 3${inks[0]}.`,
    );
  });
}

/** The fewest cells that hold the clue. Only runs of one colour need a gap between them. */
export const span = (clue) =>
  (clue ?? []).reduce(
    (sum, run, index) =>
      sum + leastOf(run) + (index > 0 && inkOf(clue[index - 1]) === inkOf(run) ? 1 : 0),
    0,
  );

/** The fewest and the most cells of this ink that lines of this length can have. */
function total(clues, ink, length) {
  const own = (clue) => clue?.filter((run) => inkOf(run) === ink);
  const runs = clues.flatMap((clue) => own(clue) ?? []);
  const least = runs.reduce((sum, run) => sum + leastOf(run), 0);
  const stretching = clues.filter((clue) => !isKnown(own(clue)));
  const most = stretching.reduce((sum, clue) => sum + Math.max(length - span(clue), 0), least);
  return { least, most };
}

/** The rows' total of an ink, the columns', and whether the two can be equal. */
export function totals({ rows, columns }, ink) {
  const [across, down] = [total(rows, ink, columns.length), total(columns, ink, rows.length)];
  return { across, down, agree: across.least <= down.most && down.least <= across.most };
}
