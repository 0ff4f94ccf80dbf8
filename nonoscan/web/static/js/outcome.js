// The verdict on the open puzzle, which Read and Solve both show.

import { source } from "./source.js";
import { Judge } from "./verdict.js";

const watchers = [];
const judge = new Judge(() => watchers.forEach((watcher) => watcher()));

export const watchOutcome = (watcher) => watchers.push(watcher);

/** The outcome, or null while the server works on it. */
export function currentOutcome() {
  judge.consider(source.value.puzzle);
  return judge.outcome;
}

export const solveAgain = (seconds) => judge.solve(source.value.puzzle, seconds);
