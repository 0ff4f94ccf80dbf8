// Which clues the marks already show. This compares what is on the board; it deduces nothing.

import { clueAt, clueOf, clueText, runText } from "../clues.js";
import { EMPTY, valuesAlong } from "../grid.js";

export const isFinished = (puzzle, marks, line) =>
  clueText(clueOf(valuesAlong(marks, line))) === clueText(clueAt(puzzle, line));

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
