// Draw: paint a picture, and watch it become a puzzle.

import { Board } from "../board/board.js";
import { Strokes } from "../board/strokes.js";
import { byId, onChoice, press } from "../dom.js";
import {
  EMPTY,
  FILLED,
  cellsBetween,
  cellsOf,
  isInk,
  resized,
  sameCell,
  sizeOf,
  valueAt,
  withCells,
} from "../grid.js";
import { historyControls } from "../history.js";
import { freeLetter, showSwatches } from "../inks.js";
import { slots } from "../library/slots.js";
import { playDrawing } from "../read/opening.js";
import { Latest, post } from "../server.js";
import { sizeFields } from "../size.js";
import { whenShown } from "../tabs.js";
import { tell, warn } from "../toast.js";
import { Judge, say, showVerdict } from "../verdict.js";
import { count } from "../words.js";
import {
  blankPicture,
  drawing,
  drawnPuzzle,
  isBlank,
  redraw,
  revealedIn,
  stepThrough,
} from "./drawing.js";
import "./trace.js";

/** Room for clues, in ems for each cell of a line: enough for most pictures. */
const CLUE_ROOM = 0.36;

const choice = { tool: "paint", ink: "a" };
const making = new Latest();
/** While "Make unique" is at work on a picture, and then what it changed: {picture, edits}. */
let made = null;

/** Not the entry's id, which a drawing gets only with its first stroke. */
const boardId = () => slots.drawing.openings;

export const showDraw = whenShown("draw", () => {
  const { picture, title, history } = drawing.value;
  const puzzle = drawnPuzzle();
  if (made?.picture !== picture) {
    making.cancel();
    made = null;
  }
  judge.consider(puzzle);
  const flags = { ...ambiguity(judge.outcome), changed: made?.edits ?? [] };
  const scene = { id: boardId(), puzzle, cells: puzzle.goal, flags };
  if (strokes.active && !board.holds(scene)) return strokes.cancel();
  if (!strokes.active) board.show(scene);
  showStanding(picture);
  showTools(picture);
  showHistory(history);
  showSize(puzzle);
  if (byId("draw-title").value !== title) byId("draw-title").value = title;
});

const label = "The drawing. Arrows move, Space paints, and Delete erases.";
const board = new Board(byId("draw-board"), label, { reserve: CLUE_ROOM });
const strokes = new Strokes(board, { preview, commit });
const judge = new Judge(showDraw);
const showHistory = historyControls("draw", stepThrough);
const showSize = sizeFields("draw", (size) =>
  redraw({ grid: resized(drawing.value.picture.grid, size) }),
);

/** The cells in which two solutions differ, and round them those that the clues leave unproved. */
function ambiguity(outcome) {
  if (outcome?.verdict !== "multiple") return {};
  const open = cellsOf(outcome.settled).filter(({ value }) => value === EMPTY);
  return { open, doubt: outcome.differing };
}

function showStanding(picture) {
  const box = byId("draw-verdict");
  const blank = isBlank(picture);
  const working = made && !made.edits;
  if (blank) say(box, "info", "A blank page", "Paint some cells, or start from a picture.");
  else if (working) say(box, "busy", "Making it unique…");
  else showVerdict(box, judge.outcome);
  byId("draw-unique").disabled =
    blank || working || !judge.outcome || judge.outcome.verdict === "unique";
  byId("draw-play").disabled = blank;
  byId("draw-revealed").hidden = picture.revealed.length === 0;
  byId("draw-revealed-count").textContent = `${count(picture.revealed.length, "cell")} revealed`;
}

function showTools({ colors }) {
  if (!colors[choice.ink]) [choice.ink] = Object.keys(colors);
  showSwatches(byId("draw-inks"), colors);
  press(byId("draw-tool"), choice.tool);
  press(byId("draw-inks"), choice.ink);
}

/** The picture after a stroke. A lone click on a cell of the brush's colour erases it. */
function painted({ path, action }) {
  const { picture } = drawing.value;
  if (choice.tool === "reveal") return revealedBy({ path, action });
  const paints = action !== "erase" && (choice.tool === "paint") === (action === "main");
  const repeats = path.length === 1 && valueAt(picture.grid, path[0]) === choice.ink;
  const value = paints && !repeats ? choice.ink : EMPTY;
  const cells = path.flatMap((cell, index) => cellsBetween(path[index - 1] ?? cell, cell));
  return {
    ...picture,
    grid: withCells(
      picture.grid,
      cells.map((cell) => ({ ...cell, value })),
    ),
  };
}

/** A stroke that starts on a revealed cell hides cells again. */
function revealedBy({ path, action }) {
  const { picture } = drawing.value;
  const cells = path.flatMap((cell, index) => cellsBetween(path[index - 1] ?? cell, cell));
  const among = (some) => (cell) => some.some((other) => sameCell(cell, other));
  const others = picture.revealed.filter((cell) => !among(cells)(cell));
  const hides = action !== "main" || among(picture.revealed)(path[0]);
  const distinct = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]));
  return { ...picture, revealed: hides ? others : [...others, ...distinct.values()] };
}

function commit(stroke) {
  redraw(painted(stroke));
  showDraw();
}

function preview(stroke) {
  if (!stroke) return showDraw();
  const puzzle = drawnPuzzle(painted(stroke));
  board.show({ id: boardId(), puzzle, cells: puzzle.goal }, { steady: true });
}

function makeUnique() {
  const { picture } = drawing.value;
  const black = [...picture.grid.join("")].find(isInk);
  const request = { puzzle: drawnPuzzle(), unique: byId("draw-method").value };
  made = { picture };
  making.run({
    ask: (signal) => post("make", request, signal),
    done: ({ puzzle, edits }) => {
      const revealed = revealedIn(puzzle.givens);
      redraw({ grid: puzzle.goal.map((row) => row.replaceAll(FILLED, black)), revealed });
      made = { picture: drawing.value.picture, edits };
      const did = edits.length
        ? `Changed ${count(edits.length, "cell")}`
        : `Revealed ${count(revealed.length, "cell")}`;
      tell(`${did}, shown in green.`);
      showDraw();
    },
    failed: (error, passing) => {
      made = null;
      warn(error, passing && makeUnique);
      showDraw();
    },
  });
  showDraw();
}

function addColor(color) {
  const { colors } = drawing.value.picture;
  const ink = Object.keys(colors).find((letter) => colors[letter] === color) ?? freeLetter(colors);
  if (!ink) return warn(`a puzzle can have ${Object.keys(colors).length} colours at most`);
  Object.assign(choice, { tool: "paint", ink });
  redraw({ colors: { ...colors, [ink]: color } });
  showDraw();
}

function choose(changes) {
  Object.assign(choice, changes);
  showDraw();
}

drawing.watch(showDraw);
onChoice(byId("draw-tool"), (tool) => choose({ tool }));
onChoice(byId("draw-inks"), (ink) => choose({ tool: "paint", ink }));
byId("draw-color").onchange = ({ target }) => addColor(target.value);
byId("draw-title").oninput = ({ target }) => drawing.update({ title: target.value });
byId("draw-unique").onclick = makeUnique;
byId("draw-play").onclick = () => playDrawing(drawnPuzzle());
byId("draw-hide").onclick = () => redraw({ revealed: [] });
byId("draw-new").onclick = () => slots.drawing.open(null);
byId("draw-reset").onclick = () =>
  redraw({ ...blankPicture(sizeOf(drawing.value.picture.grid)), tracing: undefined });
