// The game in progress: {source, marks, history, log, hints}.
//
// `source` is the id of the puzzle that it belongs to. `log` is the play log: the actions
// "TYPE-X-Y-TIME" in order, undone ones and their undoing included.

import { inksOf } from "../clues.js";
import { CROSSED, EMPTY, blankGrid, cellsOf, isInk, resized, valueAt, withCells } from "../grid.js";
import { NO_HISTORY, remember, travel } from "../history.js";
import { Saved } from "../saved.js";
import { source } from "../source.js";

export const game = new Saved("game", null);

const touched = (marks) => cellsOf(marks ?? []).filter(({ value }) => value !== EMPTY);

/** The open puzzle's game. A correction of its clues, even of its size, keeps the marks. */
export function currentGame() {
  const { id, puzzle, marks } = source.value;
  const fresh = {
    source: id,
    marks: marks ?? blankGrid(puzzle),
    history: NO_HISTORY,
    log: [],
    hints: 0,
  };
  const saved = game.value?.source === id ? game.value : fresh;
  const strange = new RegExp(`[^.x${inksOf(puzzle).join("")}]`, "g");
  const fitted = resized(saved.marks, puzzle).map((row) => row.replace(strange, inksOf(puzzle)[0]));
  // Moves that were made on another shape of board can be neither undone nor replayed.
  const reshaped = fitted.join() === saved.marks.join() ? {} : { history: NO_HISTORY, log: [] };
  return { ...saved, ...reshaped, marks: withCells(fitted, touched(puzzle.givens)) };
}

/** Those of the cells that would really change: not the givens, nor those that are so already. */
export function allowed(cells) {
  const { marks } = currentGame();
  const { givens } = source.value.puzzle;
  const isFree = (cell) => !givens || valueAt(givens, cell) === EMPTY;
  return cells.filter((cell) => isFree(cell) && valueAt(marks, cell) !== cell.value);
}

export function move(cells) {
  const changes = allowed(cells);
  if (changes.length === 0) return;
  const next = currentGame();
  next.history = remember(next.history, apply(next, changes));
  game.set(next);
}

export function stepThrough(direction) {
  const next = currentGame();
  next.history = travel(next.history, direction, (changes) => apply(next, changes));
  game.set(next);
}

export function restart() {
  const marks = blankGrid(source.value.puzzle);
  game.set({ ...currentGame(), marks, history: NO_HISTORY, log: [], hints: 0 });
}

export const timeOf = (action) => Number(action.split("-").at(-1));

/** Changes the marks of `next` and logs that. Returns the changes that would reverse it. */
function apply(next, changes) {
  const reverse = changes.map((cell) => ({ ...cell, value: valueAt(next.marks, cell) }));
  // A replay starts from a blank board, so the log opens with the marks that were there already.
  const logged = next.log.length ? changes : [...touched(next.marks), ...changes];
  // A replay sorts by time, so a clock that is set back must not reorder the moves.
  const now = Math.max(Date.now(), next.log.length ? timeOf(next.log.at(-1)) : 0);
  const type = (value) => (isInk(value) ? "F" : value === CROSSED ? "M" : "C");
  const action = ({ row, column, value }) => [type(value), column - 1, row - 1, now].join("-");
  next.log = [...next.log, ...logged.map(action)];
  next.marks = withCells(next.marks, changes);
  return reverse;
}
