// The game in progress: a Game of types.js, which may also have
//   ticks    the numbers that were ticked off by hand
//   trial    a grid of trial marks, while a trial is on
//   settled  the picture's unsure marks that have been dealt with, each with its value
//   hinted   the cells that hints have been about
//
// It is stored as it was played, and fitted to the puzzle only when it is shown, so a correction
// of the size or the colours loses nothing. `log` is the play log: the actions in order, undone
// ones and their undoing included. A step of the history is a list of changed cells, or an object
// with fields of the game to swap and perhaps such `cells`.

import { EMPTY, blankGrid, resized, sizeOf, valueAt, withCells } from "../grid.js";
import { NO_HISTORY, remember, travel } from "../history.js";
import { Part, slots } from "../library/slots.js";
import { source } from "../source.js";
import { gameTime } from "./clock.js";
import { actionsOf, differences, fittedLog, lastTime, replay } from "./log.js";
import { boardOf } from "./marks.js";
import { isSolved } from "./progress.js";

export const game = new Part(slots.puzzle, "game");

const FRESH = { spare: null, log: [], hints: 0, hinted: [], ticks: [], trial: null };

/** The game as it is stored, with marks that reach at least as far as the puzzle. */
function storedGame() {
  const { puzzle, marks } = source.value;
  const saved = game.value ?? { marks: marks ?? blankGrid(puzzle), history: NO_HISTORY };
  const spare = saved.spare ?? saved.marks;
  const sizes = [puzzle, sizeOf(saved.marks), sizeOf(spare)];
  const [width, height] = ["width", "height"].map((side) =>
    Math.max(...sizes.map((size) => size[side])),
  );
  const whole = resized(spare, { width, height }).map((row, top) => {
    const own = saved.marks[top] ?? "";
    return own + row.slice(own.length);
  });
  return { ...FRESH, settled: [], ...saved, marks: whole };
}

const boardIn = ({ marks, spare }) => boardOf(source.value.puzzle, marks, spare);

/** Fitting looks at every cell, and a drag asks for the game several times a frame. */
let fitted = {};

/** The open puzzle's game, with its marks fitted to the puzzle. */
export function currentGame() {
  if (fitted.source !== source.value || fitted.saved !== game.value) {
    const stored = storedGame();
    fitted = {
      source: source.value,
      saved: game.value,
      game: { ...stored, marks: boardIn(stored) },
    };
  }
  return fitted.game;
}

/** The log on today's puzzle, and the board that it leads to. Once that is solved, both stand. */
export function recordOf(played = storedGame()) {
  const { puzzle } = source.value;
  const marks = boardIn(played);
  const log = fittedLog(puzzle, played.log);
  const logged = log.length ? replay(puzzle, log) : marks;
  if (isSolved(puzzle, logged)) return { log, marks: logged, won: true };
  const behind = log.length ? actionsOf(differences(logged, marks), lastTime(log)) : [];
  return { log: [...log, ...behind], marks, won: isSolved(puzzle, marks) };
}

/** Those of the cells that would really change: not the givens, nor those that are so already. */
export function allowed(cells) {
  const { marks } = currentGame();
  const { givens } = source.value.puzzle;
  const isFree = (cell) => !givens || valueAt(givens, cell) === EMPTY;
  return cells.filter((cell) => isFree(cell) && valueAt(marks, cell) !== cell.value);
}

/** Changes fields of the game that Undo leaves alone. */
export const note = (fields) => game.set({ ...storedGame(), ...fields });

/**
 * Changes cells and other fields, as one step that can be undone. What is no move, such as saying
 * what the picture showed, doesn't begin the log.
 */
export function move(cells, fields = {}, { begins = true } = {}) {
  const changes = allowed(cells).map(({ row, column, value }) => ({ row, column, value }));
  const alone = Object.keys(fields).length === 0;
  if (changes.length === 0 && alone) return;
  const next = storedGame();
  const step = alone ? changes : { ...fields, cells: changes };
  next.history = remember(next.history, take(next, step, begins));
  game.set(next);
}

export function stepThrough(direction) {
  const next = storedGame();
  next.history = travel(next.history, direction, (step) => take(next, step, false));
  game.set(next);
}

export function canRestart() {
  const { marks, log, ticks, trial } = currentGame();
  const blank = boardOf(source.value.puzzle, null);
  return Boolean(log.length || ticks.length || trial) || marks.join() !== blank.join();
}

/** Clears the board, as a step that can be undone. */
export const restart = (fields) =>
  move([], { ...FRESH, marks: blankGrid(source.value.puzzle), ...fields });

/** Takes a step in `next`. Returns the step that reverses it. */
function take(next, step, begins) {
  if (Array.isArray(step)) return apply(next, step, begins);
  const { cells = [], ...fields } = step;
  const before = Object.fromEntries(Object.keys(fields).map((name) => [name, next[name]]));
  Object.assign(next, fields);
  return { ...before, cells: cells.length ? apply(next, cells, begins) : [] };
}

/** Changes the marks of `next` and logs that. Returns the changes that would reverse it. */
function apply(next, changes, begins) {
  const { id, puzzle } = source.value;
  const reverse = changes.map((cell) => ({ ...cell, value: valueAt(next.marks, cell) }));
  if ((begins || next.log.length) && !recordOf(next).won) {
    // A replay starts from a blank board, so the log first takes in any marks that it lacks.
    const behind = differences(replay(puzzle, next.log), boardIn(next));
    next.log = [...next.log, ...actionsOf([...behind, ...changes], gameTime(id, next.log))];
  }
  next.marks = withCells(next.marks, changes);
  return reverse;
}
