// Draw: paint a picture, and watch it become a puzzle.

import { Board } from "../board/board.js";
import { runsText } from "../board/readout.js";
import { Strokes } from "../board/strokes.js";
import { byId, onChoice, press } from "../dom.js";
import { EMPTY, cellsOf, sizeOf } from "../grid.js";
import { historyControls } from "../history.js";
import { freeLetter, showSwatches } from "../inks.js";
import { slots } from "../library/slots.js";
import { playDrawing } from "../read/opening.js";
import { whenShown } from "../tabs.js";
import { tell, warn } from "../toast.js";
import { Judge, say, showVerdict } from "../verdict.js";
import { count } from "../words.js";
import { blankPicture, drawing, drawnPuzzle, isBlank, redraw, stepThrough } from "./drawing.js";
import { flipped } from "./frame.js";
import { lookAlike } from "./palette.js";
import { afterStroke, flippedSelection, holds, laidDown } from "./selection.js";
import { showSides } from "./sides.js";
import { extentOf, painted } from "./tools.js";
import "./trace.js";
import { Uniqueness } from "./unique.js";

/** Room for clues, in ems for each cell of a line: enough for most pictures. */
const CLUE_ROOM = 0.36;
const INKING_TOOLS = ["paint", "fill", "line", "rectangle"];

const choice = { tool: "paint", ink: "a", solid: false, mirrors: [] };
/** The selection, which lasts only as long as the picture that it is part of. */
let selected = {};

/** Not the entry's id, which a drawing gets only with its first stroke. */
const boardId = () => slots.drawing.openings;

const currentSelection = () =>
  selected.picture === drawing.value.picture ? selected.selection : null;

export const showDraw = whenShown("draw", () => {
  const { picture, title, history } = drawing.value;
  const puzzle = drawnPuzzle();
  uniqueness.follow();
  judge.consider(puzzle);
  const { edits = [], offers = [] } = uniqueness.state;
  const flags = { ...ambiguity(judge.outcome), changed: edits };
  const box = currentSelection()?.box;
  const scene = { id: boardId(), puzzle, cells: puzzle.goal, flags, offers, box };
  if (strokes.active && !board.holds(scene)) return strokes.cancel();
  if (!strokes.active) board.show(scene);
  showStanding(picture);
  showTools(picture);
  showHistory(history);
  showSides();
  if (byId("draw-title").value !== title) byId("draw-title").value = title;
});

const label = "The drawing. Arrows move, Space paints, and Delete erases.";
const board = new Board(byId("draw-board"), label, { reserve: CLUE_ROOM });
const strokes = new Strokes(board, { preview, commit, measure });
const judge = new Judge(showDraw);
const uniqueness = new Uniqueness(showDraw);
const showHistory = historyControls("draw", stepThrough);

/** The cells in which two solutions differ, and round them those that the clues leave unproved. */
function ambiguity(outcome) {
  if (outcome?.verdict !== "multiple") return {};
  const open = cellsOf(outcome.settled).filter(({ value }) => value === EMPTY);
  return { open, doubt: outcome.differing };
}

function showStanding(picture) {
  const box = byId("draw-verdict");
  const blank = isBlank(picture);
  const { busy } = uniqueness.state;
  if (blank) say(box, "info", "A blank page", "Paint some cells, or start from a picture.");
  else if (busy) say(box, "busy", busy);
  else showVerdict(box, judge.outcome);
  byId("draw-unique").disabled =
    blank || Boolean(busy) || !judge.outcome || judge.outcome.verdict === "unique";
  byId("draw-offer").disabled = Boolean(busy) || judge.outcome?.verdict !== "multiple";
  byId("draw-play").disabled = blank;
  byId("draw-revealed").hidden = picture.revealed.length === 0;
  byId("draw-revealed-count").textContent = `${count(picture.revealed.length, "cell")} revealed`;
}

function showTools({ colors }) {
  if (!colors[choice.ink]) [choice.ink] = Object.keys(colors);
  showSwatches(byId("draw-inks"), colors);
  press(byId("draw-tool"), choice.tool);
  press(byId("draw-inks"), choice.ink);
  byId("draw-flip-what").textContent = currentSelection()
    ? "Mirror the selection"
    : "Mirror it all";
}

/** The picture and the selection after a stroke. */
function resultOf(stroke) {
  const { picture } = drawing.value;
  if (choice.tool !== "select") return { picture: painted(picture, stroke, choice) };
  const before = currentSelection();
  const selection = afterStroke(picture, before, stroke);
  const changes = selection && selection.under === before?.under;
  return { picture: changes ? laidDown(selection) : picture, selection };
}

function take({ picture, selection }) {
  redraw(picture);
  selected = { picture: drawing.value.picture, selection };
  showDraw();
}

function commit(stroke) {
  const isTap = stroke.path.length === 1 && stroke.action === "main";
  const offer = isTap && uniqueness.offerAt(stroke.path[0]);
  if (offer) uniqueness.accept(offer);
  else take(resultOf(stroke));
}

function preview(stroke) {
  if (!stroke) return showDraw();
  const { picture, selection } = resultOf(stroke);
  const puzzle = drawnPuzzle(picture);
  board.show({ id: boardId(), puzzle, cells: puzzle.goal, box: selection?.box }, { steady: true });
}

function measure(stroke) {
  const box = currentSelection()?.box;
  if (box && holds(box, stroke.path[0])) return "";
  return extentOf(stroke, choice) || runsText(board.cells, strokes.cursor);
}

function flip(axis) {
  const selection = currentSelection() && flippedSelection(currentSelection(), axis);
  take({
    picture: selection ? laidDown(selection) : flipped(drawing.value.picture, axis),
    selection,
  });
}

function addColor(color) {
  const { colors, background } = drawing.value.picture;
  if (lookAlike(color, background))
    return warn("that colour can't be told from the empty cells; choose another, or use Erase");
  const known = Object.keys(colors).find((letter) => lookAlike(colors[letter], color));
  const ink = known ?? freeLetter(colors);
  if (!ink) return warn(`a puzzle can have ${Object.keys(colors).length} colours at most`);
  if (known) tell("The palette has a colour just like it, so that one is chosen.");
  else redraw({ colors: { ...colors, [ink]: color } });
  chooseInk(ink);
}

const chooseInk = (ink) =>
  choose({ ink, tool: INKING_TOOLS.includes(choice.tool) ? choice.tool : "paint" });

function choose(changes) {
  Object.assign(choice, changes);
  if (choice.tool !== "select") selected = {};
  showDraw();
}

drawing.watch(showDraw);
onChoice(byId("draw-tool"), (tool) => choose({ tool }));
onChoice(byId("draw-inks"), chooseInk);
onChoice(byId("draw-flip"), flip);
board.field.svg.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") take({ picture: drawing.value.picture });
});
byId("draw-solid").onchange = ({ target }) => choose({ solid: target.checked, tool: "rectangle" });
byId("draw-mirror").onchange = ({ target }) =>
  choose({ mirrors: target.value.split(" ").filter(Boolean) });
byId("draw-color").onchange = ({ target }) => addColor(target.value);
byId("draw-title").oninput = ({ target }) => drawing.update({ title: target.value });
byId("draw-play").onclick = () => playDrawing(drawnPuzzle());
byId("draw-hide").onclick = () => redraw({ revealed: [] });
byId("draw-new").onclick = () => slots.drawing.open(null);
byId("draw-reset").onclick = () =>
  redraw({ ...blankPicture(sizeOf(drawing.value.picture.grid)), tracing: undefined });
