// The changes that a user makes to the open puzzle.

import { hasColors, lengthOf, withClue } from "../clues.js";
import { FILLED, resized, upTo, withInk } from "../grid.js";
import { PALETTE, freeLetter } from "../inks.js";
import { isChecked, source } from "../source.js";

export function changePuzzle(changes, besides = {}) {
  source.update({ puzzle: { ...source.value.puzzle, ...changes }, edited: true, ...besides });
}

/** Setting a clue, even to what it was, says that the user has looked at the line. */
export function setClue({ line, number }, clue) {
  const { puzzle, checked } = source.value;
  const at = { line, number };
  changePuzzle(withClue(puzzle, at, clue), { checked: isChecked(at) ? checked : [...checked, at] });
}

export function resize(size) {
  const { puzzle, marks, repairs, doubts } = source.value;
  const fitted = (clues, last) => upTo(last).map((number) => clues[number - 1] ?? []);
  const remains = ({ line, number }) => number <= (line === "row" ? size.height : size.width);
  changePuzzle(
    {
      ...size,
      rows: fitted(puzzle.rows, size.height),
      columns: fitted(puzzle.columns, size.width),
      givens: puzzle.givens && resized(puzzle.givens, size),
      goal: null,
    },
    {
      marks: marks && resized(marks, size),
      repairs: repairs.filter(remains),
      doubts: doubts.filter(remains),
    },
  );
}

export function addColor() {
  if (!hasColors(source.value.puzzle)) recolor({ a: PALETTE.a }, (run) => [run, "a"], "a");
  const { colors } = source.value.puzzle;
  const letter = freeLetter(colors);
  if (letter) changePuzzle({ colors: { ...colors, [letter]: PALETTE[letter] ?? "#808080" } });
}

export const dropColors = () => recolor({}, lengthOf, FILLED);

function recolor(colors, convert, ink) {
  const { puzzle, marks } = source.value;
  const clues = (side) => puzzle[side].map((clue) => clue.map(convert));
  const inked = (grid) => grid && withInk(grid, ink);
  changePuzzle(
    {
      colors,
      rows: clues("rows"),
      columns: clues("columns"),
      givens: inked(puzzle.givens),
      goal: null,
    },
    { marks: inked(marks) },
  );
}
