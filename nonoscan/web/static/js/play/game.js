// The game in progress: a Game of types.js.
//
// `log` is the play log: the actions in order, undone ones and their undoing included. A step of
// the history is a list of changed cells, or the whole game from before a new start.

import { CROSSED, EMPTY, FILLED, cellsOf, isInk, valueAt, withCells } from "../grid.js";
import { NO_HISTORY, remember, travel } from "../history.js";
import { Part, slots } from "../library/slots.js";
import { source } from "../source.js";
import { gameTime } from "./clock.js";
import { boardOf } from "./marks.js";

export const game = new Part(slots.puzzle, "game");

const touched = (marks) => cellsOf(marks ?? []).filter(({ value }) => value !== EMPTY);

/** The open puzzle's game. A correction of its clues, even of its size, keeps the marks. */
export function currentGame() {
  const { puzzle, marks } = source.value;
  const saved = game.value ?? {
    marks: boardOf(puzzle, marks),
    history: NO_HISTORY,
    log: [],
    hints: 0,
  };
  const fitted = boardOf({ ...puzzle, givens: null }, saved.marks, saved.spare);
  const spare = saved.spare?.join().length > saved.marks.join().length ? saved.spare : saved.marks;
  // Moves that were made on another shape of board can be neither undone nor replayed.
  const reshaped =
    fitted.join() === saved.marks.join() ? {} : { history: NO_HISTORY, log: [], spare };
  return { ...saved, ...reshaped, marks: boardOf(puzzle, fitted) };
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
  const take = (step) => (Array.isArray(step) ? apply : swap)(next, step);
  next.history = travel(next.history, direction, take);
  game.set(next);
}

export function canRestart() {
  const { marks, log } = currentGame();
  return log.length > 0 || marks.join() !== boardOf(source.value.puzzle, null).join();
}

/** Clears the board, as a step that can be undone. */
export function restart() {
  const next = currentGame();
  const fresh = { marks: boardOf(source.value.puzzle, null), spare: null, log: [], hints: 0 };
  next.history = remember(next.history, swap(next, fresh));
  game.set(next);
}

/** Puts another game in the place of `next`. Returns the one that was there. */
function swap(next, other) {
  const { marks, spare, log, hints } = next;
  Object.assign(next, other);
  return { marks, spare, log, hints };
}

/** Changes the marks of `next` and logs that. Returns the changes that would reverse it. */
function apply(next, changes) {
  const reverse = changes.map((cell) => ({ ...cell, value: valueAt(next.marks, cell) }));
  // A replay starts from a blank board, so the log opens with the marks that were there already.
  const logged = next.log.length ? changes : [...touched(next.marks), ...changes];
  const now = gameTime(source.value.id, next.log);
  const type = (value) => (isInk(value) ? "F" : value === CROSSED ? "M" : "C");
  const color = (value) => (isInk(value) && value !== FILLED ? [value] : []);
  const action = ({ row, column, value }) =>
    [type(value), column - 1, row - 1, now, ...color(value)].join("-");
  next.log = [...next.log, ...logged.map(action)];
  next.marks = withCells(next.marks, changes);
  return reverse;
}
