// Which clues the marks already show, and which they rule out. This never finds a cell.

import { clueAt, clueOf, clueText, hasClues, inkOf, lengthOf, runText } from "../clues.js";
import { EMPTY, isInk, linesOf, valuesAlong } from "../grid.js";

export const isFinished = (puzzle, marks, line) =>
  clueText(clueOf(valuesAlong(marks, line))) === clueText(clueAt(puzzle, line));

export const isSolved = (puzzle, marks) =>
  hasClues(puzzle) && linesOf(puzzle).every((line) => isFinished(puzzle, marks, line));

/** Whether the line's runs can still be placed among its marks. */
export function canBeFinished(puzzle, marks, line) {
  const [values, clue] = [valuesAlong(marks, line), clueAt(puzzle, line)];
  // For each length: whether that much of the line can hold the runs so far, and nothing else.
  let holds = [true];
  for (const value of values) holds.push(holds.at(-1) && !isInk(value));
  clue.forEach((run, index) => {
    const [ink, length] = [inkOf(run), lengthOf(run)];
    const gap = index > 0 && inkOf(clue[index - 1]) === ink ? 1 : 0;
    const next = [false];
    let room = 0;
    [...values].forEach((value, at) => {
      room = value === ink || value === EMPTY ? room + 1 : 0;
      const start = at + 1 - length;
      const endsHere = room >= length && holds[start - gap] && !(gap && isInk(values[start - 1]));
      next.push(Boolean(endsHere) || (next[at] && !isInk(value)));
    });
    holds = next;
  });
  return holds.at(-1);
}

/** For each run: whether the line is finished, or the run is closed off from one end of it. */
export function finishedRuns(puzzle, marks, line) {
  const clue = clueAt(puzzle, line);
  if (isFinished(puzzle, marks, line)) return clue.map(() => true);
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
  const wrong = shown.findIndex((run, index) => runText(run) !== runText(clue[index] ?? 0));
  return wrong === -1 ? shown.length : wrong;
}
