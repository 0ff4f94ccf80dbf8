// The changes that a user makes to the open puzzle.

import { hasColors, lengthOf, withClue } from "../clues.js";
import { FILLED, resized, upTo, withInk } from "../grid.js";
import { remember, travel } from "../history.js";
import { PALETTE, freeLetter } from "../inks.js";
import { isChecked, source } from "../source.js";
import { tell } from "../toast.js";
import { settle } from "../unsure.js";
import { recheck } from "./recheck.js";

const MOST_STEPS = 100;
/** What the last step was about. Typing on in one field adds no further step. */
let last = {};

const snapshot = ({ history, id, name, origin, ...rest }) => rest;

/** Changes the source, as a step that can be undone. */
export function edit(changes, about) {
  const { history } = source.value;
  const goesOn = about && about === last.about && history === last.history;
  last = {
    about,
    history: goesOn ? history : remember(history, snapshot(source.value), MOST_STEPS),
  };
  source.update({ ...changes, history: last.history });
}

/** The title has no part in this, since the library renames too. */
export function stepThrough(direction) {
  let state = snapshot(source.value);
  const { title } = state.puzzle ?? {};
  const history = travel(source.value.history, direction, (step) => {
    if (step.rings) return { rings: settle(step.rings) };
    const replaced = state;
    state = step;
    return replaced;
  });
  source.update({ ...state, puzzle: state.puzzle && { ...state.puzzle, title }, history });
}

export const setTitle = (title) => source.update({ puzzle: { ...source.value.puzzle, title } });

function offerUndo(text) {
  const { history } = source.value;
  const act = () => source.value.history === history && stepThrough("back");
  tell(text, { label: "Bring them back", act });
}

export function changePuzzle(changes, besides = {}, about = undefined) {
  edit({ puzzle: { ...source.value.puzzle, ...changes }, edited: true, ...besides }, about);
}

/** Setting a clue, even to what it was, says that the user has looked at the line. */
export function setClue({ line, number }, clue, { typed = false } = {}) {
  const { puzzle, checked } = source.value;
  const at = { line, number };
  const besides = { checked: isChecked(at) ? checked : [...checked, at] };
  changePuzzle(withClue(puzzle, at, clue), besides, typed && `${line} ${number}`);
  recheck();
}

export function resize(size) {
  const { puzzle, marks, repairs, doubts, checked } = source.value;
  const fitted = (clues, last) =>
    upTo(last).map((number) => (number > clues.length ? [] : clues[number - 1]));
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
      checked: checked.filter(remains),
    },
  );
  const dropped = [...puzzle.rows.slice(size.height), ...puzzle.columns.slice(size.width)];
  if (dropped.flat().length) offerUndo("The clues of the lines that no longer fit were removed.");
}

export function addColor() {
  if (!hasColors(source.value.puzzle))
    return recolor({ a: PALETTE.a, b: PALETTE.b }, (run) => [run, "a"], "a");
  const { colors } = source.value.puzzle;
  const letter = freeLetter(colors);
  if (letter) changePuzzle({ colors: { ...colors, [letter]: PALETTE[letter] ?? "#808080" } });
}

export function dropColors() {
  recolor({}, lengthOf, FILLED);
  offerUndo("The clues have lost their colours.");
}

function recolor(colors, convert, ink) {
  const { puzzle, marks } = source.value;
  const clues = (side) => puzzle[side].map((clue) => clue && clue.map(convert));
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
