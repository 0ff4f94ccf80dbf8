// Play: the board, its tools, and the cards beside it.

import { Board } from "../board/board.js";
import { runAt, runsText } from "../board/readout.js";
import { Strokes } from "../board/strokes.js";
import { clueAt, hasClues, inksOf } from "../clues.js";
import { byId, isTyping, onChoice, press } from "../dom.js";
import { download } from "../download.js";
import { dialogIsOpen } from "../elements.js";
import { CROSSED, EMPTY, cellsBetween, isInk, linesOf, valueAt, withCells } from "../grid.js";
import { historyControls } from "../history.js";
import { showSwatches } from "../inks.js";
import { isInDoubt, titleOf } from "../library/entries.js";
import { source } from "../source.js";
import { whenShown } from "../tabs.js";
import { tell } from "../toast.js";
import { asBlank, settling, showUnsure, unsettled } from "../unsure.js";
import { clock, count } from "../words.js";
import { Advice } from "./advice.js";
import { aids, brokenLines, tickOf, toggleTick, withCrosses } from "./aids.js";
import { gameTime, runClock, stopClock, timeOf } from "./clock.js";
import { showFinish } from "./finish.js";
import {
  allowed,
  canRestart,
  currentGame,
  game,
  move,
  recordOf,
  restart,
  stepThrough,
} from "./game.js";
import { finishedRuns, isFinished, isSolved } from "./progress.js";
import { showTogether } from "./together.js";
import { discardTrial, keepTrial, showTrial, startTrial, trialMarks, tryOut } from "./trial.js";

const choice = { tool: "fill", ink: "" };
let won = false;
/** The line whose clue was tapped last, until the player goes on. */
let tapped = null;

export const showPlay = whenShown("play", () => {
  const { id, puzzle } = source.value ?? {};
  if (!puzzle) return;
  if (!board.holds({ id, puzzle })) {
    strokes.cancel();
    tapped = null;
  }
  const [playing, record] = [currentGame(), recordOf()];
  won = record.won;
  advice.follow(puzzle, withCrosses(puzzle, playing.marks));
  showBoard([]);
  showTools(puzzle);
  showHistory(playing.history);
  showClock();
  showUnsure("play");
  showTrial();
  showProgress(puzzle, playing.marks);
  byId("play-name").textContent = titleOf(source.value);
  byId("play-log").disabled = record.log.length === 0;
  byId("play-restart").disabled = !canRestart();
  byId("play-doubt").hidden = !isInDoubt(source.value);
  byId("play-empty").hidden = hasClues(puzzle);
  byId("help").hidden = !hasClues(puzzle) || (isSolved(puzzle, playing.marks) && !playing.trial);
  byId("finish").hidden = !won;
  lineHint.hidden = !tapped || advice.isHinting || byId("help").hidden || Boolean(playing.trial);
  if (tapped) lineHint.ariaLabel = `Hint for ${tapped.line} ${tapped.number}`;
  if (tapped) lineHint.lastChild.textContent = `${tapped.line} ${tapped.number}`;
  if (won) showFinish(puzzle, { ...record, hints: playing.hints });
});

const label = "The board. Arrows move, Space fills, and X crosses.";
const board = new Board(byId("play-board"), label, { readable: true });
const lineHint = byId("line-hint");
board.caption.after(lineHint);
const showHistory = historyControls("play", stepThrough);
const advice = new Advice(
  (cells) => {
    if (byId("play").hidden) return;
    showPlay();
    showTogether(board);
    if (cells.length) board.reveal(cells);
  },
  (cells) => {
    showPlay();
    if (cells.length) strokes.moveTo(cells[0]);
    strokes.focus();
  },
);

/** After these changes: the player's `own` marks, those that are only `tried`, and all `cells`. */
function boardWith(changes) {
  const { marks, trial } = currentGame();
  const tried = trialMarks(changes);
  const own = withCells(marks, trial ? tried : allowed(changes));
  return { own, cells: withCrosses(source.value.puzzle, own), tried };
}

function showBoard(changes, options) {
  const { id, puzzle } = source.value;
  const { own, cells, tried } = boardWith(changes);
  const { ticks } = currentGame();
  const solved = isSolved(puzzle, cells);
  const scene = {
    ...advice.scene,
    finished: (line) => finishedRuns(puzzle, cells, line, solved),
    ticked: (line) =>
      clueAt(puzzle, line)?.map((_, run) => ticks.includes(tickOf(puzzle, line, run))),
    broken: brokenLines(puzzle, own),
    flags: { unsure: unsettled(), ...advice.scene.flags },
  };
  board.show({ id, puzzle, cells, tried, ...scene }, options);
}

function showProgress(puzzle, marks) {
  const lines = hasClues(puzzle) ? linesOf(puzzle) : [];
  const solved = isSolved(puzzle, marks);
  const finished = lines.filter((line) => solved || isFinished(puzzle, marks, line)).length;
  Object.assign(byId("play-progress"), { max: lines.length || 1, value: finished });
  byId("play-lines").textContent = `${finished} of ${count(lines.length, "line")} finished`;
}

function showTools(puzzle) {
  if (!inksOf(puzzle).includes(choice.ink)) [choice.ink] = inksOf(puzzle);
  showSwatches(byId("play-inks"), puzzle.colors);
  press(byId("play-tool"), choice.tool);
  press(byId("play-inks"), choice.ink);
}

function showClock() {
  if (byId("play").hidden) return stopClock();
  const { id } = source.value;
  const log = game.value?.log ?? [];
  if (won) stopClock();
  else runClock(id, log);
  const end = won && log.length ? timeOf(log.at(-1)) : gameTime(id, log);
  byId("play-clock").textContent = clock(log.length ? end - timeOf(log[0]) : 0);
}

/** A drag keeps to one line. */
function reachOf({ path }) {
  const [first, last] = [path[0], path.at(-1)];
  const across = Math.abs(last.column - first.column) >= Math.abs(last.row - first.row);
  const line = across ? "row" : "column";
  return { line, cells: cellsBetween(first, { ...last, [line]: first[line] }) };
}

/** A drag changes only cells that are blank, or like the one that it started on. */
function changesOf(stroke) {
  const [{ action, path }, { own, cells }] = [stroke, boardWith([])];
  const before = valueAt(cells, path[0]);
  const wanted = (choice.tool === "fill") === (action === "main") ? choice.ink : CROSSED;
  const value = action === "erase" || valueAt(own, path[0]) === wanted ? EMPTY : wanted;
  const affected = (cell) => action === "erase" || [before, EMPTY].includes(valueAt(cells, cell));
  return reachOf(stroke)
    .cells.filter(affected)
    .map((cell) => ({ ...cell, value }));
}

function measure(stroke) {
  const { line, cells } = reachOf(stroke);
  const end = cells.at(-1);
  if (cells.length === 1) return runsText(board.cells, end);
  const run = isInk(valueAt(board.cells, end)) ? runAt(board.cells, end, line) : cells.length;
  return run === cells.length ? `${run}` : `${cells.length}, run of ${run}`;
}

const preview = (stroke) => showBoard(stroke ? changesOf(stroke) : [], { steady: true });

function choose(changes) {
  Object.assign(choice, changes);
  showPlay();
}

function commit(stroke) {
  const changes = changesOf(stroke);
  tapped = null;
  if (currentGame().trial) tryOut(changes);
  else move(changes, settling(changes));
  showPlay();
}

/** While a hint is on show, the tap asks about that line instead. */
function tapClue(line, run) {
  tapped = line;
  if (advice.isHinting) return advice.hintFor(line);
  if (run !== undefined) toggleTick(source.value.puzzle, line, run);
  showPlay();
}

const onTheBoard = (act) => () => {
  act();
  advice.close();
};

const strokes = new Strokes(board, { preview, commit, measure, tapClue });
game.watch(showPlay);
aids.watch(showPlay);
setInterval(showClock, 1000);
onChoice(byId("play-tool"), (tool) => choose({ tool }));
onChoice(byId("play-inks"), (ink) => choose({ tool: "fill", ink }));
byId("hint").onclick = () => advice.hint();
byId("check").onclick = () => advice.check();
lineHint.onclick = () => advice.hintFor(tapped);
byId("trial-start").onclick = onTheBoard(startTrial);
byId("trial-keep").onclick = onTheBoard(keepTrial);
byId("trial-discard").onclick = onTheBoard(discardTrial);
byId("play-log").onclick = () =>
  download(new Blob([`${recordOf().log.join()}\n`], { type: "text/plain" }), source.value, ".log");
byId("play-restart").onclick = () => {
  restart(settling(asBlank(unsettled())));
  const steps = game.value.history.past.length;
  const act = () => {
    while (currentGame().history.past.length >= steps) stepThrough("back");
  };
  tell("The board is cleared.", { label: "Bring it back", act });
};
addEventListener("keydown", (event) => {
  if (byId("play").hidden || event.ctrlKey || event.metaKey || event.altKey || isTyping(event))
    return;
  if (dialogIsOpen()) return;
  const key = event.key.toLowerCase();
  const line = { r: "row", c: "column" }[key];
  if (byId("help-buttons").checkVisibility()) {
    if (key === "h") advice.hint();
    if (key === "t") byId("trial-start").click();
    if (line) advice.hintFor({ line, number: strokes.cursor[line] });
  }
  if (key === "escape" && byId("advice").hasChildNodes()) advice.close();
  byId("play-inks").children[event.key - 1]?.click();
});
