// Play: the board, its tools, and the cards beside it.

import { Board } from "../board/board.js";
import { Strokes } from "../board/strokes.js";
import { inksOf } from "../clues.js";
import { byId, isTyping, onChoice, press } from "../dom.js";
import { download } from "../download.js";
import { dialogIsOpen } from "../elements.js";
import { CROSSED, EMPTY, cellsBetween, linesOf, valueAt, withCells } from "../grid.js";
import { historyControls } from "../history.js";
import { showSwatches } from "../inks.js";
import { isInDoubt, titleOf } from "../library/entries.js";
import { source } from "../source.js";
import { whenShown } from "../tabs.js";
import { tell } from "../toast.js";
import { showUnsure, unring, unsettled } from "../unsure.js";
import { clock, count } from "../words.js";
import { Advice } from "./advice.js";
import { gameTime, runClock, stopClock, timeOf } from "./clock.js";
import { showFinish } from "./finish.js";
import { allowed, canRestart, currentGame, game, move, restart, stepThrough } from "./game.js";
import { finishedRuns, isFinished } from "./progress.js";
import { showTogether } from "./together.js";

const choice = { tool: "fill", ink: "" };
let solved = false;

export const showPlay = whenShown("play", () => {
  const { id, puzzle } = source.value ?? {};
  if (!puzzle) return;
  if (!board.holds({ id, puzzle })) strokes.cancel();
  const playing = currentGame();
  const lines = linesOf(puzzle);
  const finished = lines.filter((line) => isFinished(puzzle, playing.marks, line)).length;
  solved = finished === lines.length;
  advice.follow(puzzle, playing.marks);
  showBoard(playing.marks);
  showTools(puzzle);
  showHistory(playing.history);
  showClock();
  showUnsure("play");
  byId("play-name").textContent = titleOf(source.value);
  Object.assign(byId("play-progress"), { max: lines.length, value: finished });
  byId("play-lines").textContent = `${finished} of ${count(lines.length, "line")} finished`;
  byId("play-log").disabled = playing.log.length === 0;
  byId("play-restart").disabled = !canRestart();
  byId("play-doubt").hidden = !isInDoubt(source.value);
  byId("help").hidden = solved;
  byId("finish").hidden = !solved;
  if (solved) showFinish(puzzle, playing);
});

const board = new Board(byId("play-board"), "The board. Arrows move, Space fills, and X crosses.");
const showHistory = historyControls("play", stepThrough);
const advice = new Advice((cells) => {
  if (byId("play").hidden) return;
  showPlay();
  showTogether(board);
  if (cells.length) board.reveal(cells);
});

function showBoard(marks, options) {
  const { id, puzzle } = source.value;
  const finished = (line) => finishedRuns(puzzle, marks, line);
  const flags = { unsure: unsettled(), ...advice.scene.flags };
  board.show({ id, puzzle, cells: marks, finished, ...advice.scene, flags }, options);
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
  if (solved) stopClock();
  else runClock(id, log);
  const end = solved && log.length ? timeOf(log.at(-1)) : gameTime(id, log);
  byId("play-clock").textContent = clock(log.length ? end - timeOf(log[0]) : 0);
}

/** A drag keeps to one line, and changes only cells that are like the one it started on. */
function changesOf({ path, action }) {
  const [first, last] = [path[0], path.at(-1)];
  const across = Math.abs(last.column - first.column) >= Math.abs(last.row - first.row);
  const end = across ? { ...first, column: last.column } : { ...first, row: last.row };
  const { marks } = currentGame();
  const before = valueAt(marks, first);
  const wanted = (choice.tool === "fill") === (action === "main") ? choice.ink : CROSSED;
  const value = action === "erase" || before === wanted ? EMPTY : wanted;
  const affected = (cell) => action === "erase" || [before, EMPTY].includes(valueAt(marks, cell));
  return cellsBetween(first, end)
    .filter(affected)
    .map((cell) => ({ ...cell, value }));
}

function preview(stroke) {
  const changes = stroke ? allowed(changesOf(stroke)) : [];
  showBoard(withCells(currentGame().marks, changes), { steady: true });
}

function choose(changes) {
  Object.assign(choice, changes);
  showPlay();
}

function commit(stroke) {
  const changes = changesOf(stroke);
  move(changes);
  unring(changes);
}

const strokes = new Strokes(board, { preview, commit });
game.watch(showPlay);
setInterval(showClock, 1000);
onChoice(byId("play-tool"), (tool) => choose({ tool }));
onChoice(byId("play-inks"), (ink) => choose({ tool: "fill", ink }));
byId("hint").onclick = () => advice.hint();
byId("check").onclick = () => advice.check();
byId("play-log").onclick = () =>
  download(
    new Blob([`${currentGame().log.join()}\n`], { type: "text/plain" }),
    source.value,
    ".log",
  );
byId("play-restart").onclick = () => {
  restart();
  unring(unsettled());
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
  if (event.key.toLowerCase() === "h" && !solved) advice.hint();
  byId("play-inks").children[event.key - 1]?.click();
});
