// @ts-check
// Trial marks. They lie on blank cells, apart from the game's marks and its log, until they are kept.

/** @import {Mark} from "../types.js" */
import { part } from "../elements.js";
import { EMPTY, blankGrid, cellsOf, sizeOf, valueAt, withCells } from "../grid.js";
import { source } from "../source.js";
import { settling } from "../unsure.js";
import { count } from "../words.js";
import { currentGame, move } from "./game.js";
import { boardOf } from "./marks.js";
import { isSolved } from "./progress.js";

/**
 * The trial's marks, after these changes to them.
 * @param {Mark[]} changes
 * @returns {Mark[]}
 */
export function trialMarks(changes = []) {
  const { marks, trial } = currentGame();
  const puzzle = source.value?.puzzle;
  if (!trial || !puzzle) return [];
  return cellsOf(withCells(boardOf(puzzle, trial), changes)).filter(
    (/** @type {Mark} */ cell) => cell.value !== EMPTY && valueAt(marks, cell) === EMPTY,
  );
}

/** @param {Mark[]} marks */
const setTrial = (marks) =>
  move([], { trial: withCells(blankGrid(sizeOf(currentGame().marks)), marks) });

/** @param {Mark[]} changes */
export function tryOut(changes) {
  const marks = trialMarks(changes);
  if (JSON.stringify(marks) !== JSON.stringify(trialMarks())) setTrial(marks);
}

export const startTrial = () => currentGame().trial || setTrial([]);

export const keepTrial = () => move(trialMarks(), { trial: null, ...settling(trialMarks()) });

export const discardTrial = () => move([], { trial: null });

export function showTrial() {
  const [{ marks, trial }, tried] = [currentGame(), trialMarks()];
  part("trial").hidden = !trial;
  part("help-buttons").hidden = Boolean(trial);
  part("trial-count").textContent =
    trial && isSolved(source.value?.puzzle, withCells(marks, tried))
      ? "It meets every clue"
      : count(tried.length, "trial mark");
}
