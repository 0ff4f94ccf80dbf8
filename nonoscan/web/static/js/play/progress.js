// Which clues the marks already show, and which they rule out. This never finds a cell.

import { clueAt, clueOf, hasClues, inkOf, isKnown, lengthOf } from "../clues.js";
import { EMPTY, isInk, linesOf, valuesAlong } from "../grid.js";

const suits = (drawn, run) =>
  inkOf(drawn) === inkOf(run) && [lengthOf(drawn), null].includes(lengthOf(run));

function meets(values, clue) {
  if (!clue) return true;
  const drawn = clueOf(values);
  return drawn.length === clue.length && drawn.every((each, index) => suits(each, clue[index]));
}

/** Whether the line meets its clue, and has no room for more: a ? may still grow. */
export function isFinished(puzzle, marks, line) {
  const [values, clue] = [valuesAlong(marks, line), clueAt(puzzle, line)];
  if (!meets(values, clue)) return false;
  return isKnown(clue) || mostFilled(values, clue) === [...values].filter(isInk).length;
}

export const isSolved = (puzzle, marks) =>
  hasClues(puzzle) &&
  linesOf(puzzle).every((line) => meets(valuesAlong(marks, line), clueAt(puzzle, line)));

/** Whether the line's runs can still be placed among its marks. */
export const canBeFinished = (puzzle, marks, line) =>
  mostFilled(valuesAlong(marks, line), clueAt(puzzle, line)) >= 0;

/** The most cells that the line can end up with filled, or -Infinity if it can't meet its clue. */
function mostFilled(values, clue) {
  if (!clue) return [...values].filter((value) => value === EMPTY || isInk(value)).length;
  // For each length: the same for that much of the line, with the runs so far and nothing else.
  let most = [0];
  for (const value of values) most.push(isInk(value) ? -Infinity : most.at(-1));
  clue.forEach((run, index) => {
    const [ink, length] = [inkOf(run), lengthOf(run)];
    const gap = index > 0 && inkOf(clue[index - 1]) === ink ? 1 : 0;
    const before = (start) =>
      start < gap || (gap && isInk(values[start - 1])) ? -Infinity : most[start - gap];
    const next = [-Infinity];
    let [room, endingHere] = [0, -Infinity];
    [...values].forEach((value, at) => {
      room = value === ink || value === EMPTY ? room + 1 : 0;
      if (room < (length ?? 1)) endingHere = -Infinity;
      else if (length) endingHere = before(at + 1 - length) + length;
      else endingHere = Math.max(endingHere, before(at)) + 1;
      next.push(Math.max(endingHere, isInk(value) ? -Infinity : next[at]));
    });
    most = next;
  });
  return most.at(-1);
}

/** For each run: whether the line is finished, or the run is closed off from one end of it. */
export function finishedRuns(puzzle, marks, line, solved) {
  const clue = clueAt(puzzle, line) ?? [];
  if (solved || isFinished(puzzle, marks, line)) return clue.map(() => true);
  const values = valuesAlong(marks, line);
  const fromStart = closedRuns(values, clue);
  const fromEnd = closedRuns([...values].reverse().join(""), clue.toReversed());
  // With every run accounted for and the line unfinished, something on it is wrong.
  if (fromStart + fromEnd >= clue.length) return [];
  return clue.map((_, index) => index < fromStart || index >= clue.length - fromEnd);
}

/** How many of the clue's first runs stand complete before the line's first untouched cell. */
function closedRuns(values, clue) {
  const [settled] = values.split(EMPTY);
  const shown = clueOf(settled);
  const wrong = shown.findIndex((run, index) => index >= clue.length || !suits(run, clue[index]));
  if (wrong !== -1) return wrong;
  const isOpen = settled !== values && shown.length > 0 && isInk(settled.at(-1));
  return shown.length - (isOpen && lengthOf(clue[shown.length - 1]) === null ? 1 : 0);
}
