// The open drawing: {picture, title, history}.
//
// A picture is a Picture of types.js. Its grid always holds colours' letters, and
// `revealed` lists the cells that are given to the player.

import { puzzleOf } from "../clues.js";
import {
  CROSSED,
  EMPTY,
  FILLED,
  PAPER,
  blankGrid,
  cellsOf,
  isInk,
  sizeOf,
  valueAt,
  withCells,
  withInk,
} from "../grid.js";
import { NO_HISTORY, remember, travel } from "../history.js";
import { PALETTE } from "../inks.js";
import { Part, slots } from "../library/slots.js";
import { padded } from "./palette.js";

const FIRST_SIZE = { width: 15, height: 15 };
const BLACK = PALETTE.a;
/** Each step holds a whole picture, so the history is limited by its cells in all. */
const HISTORY_CELLS = 500_000;

export const blankPicture = (size) => ({
  grid: blankGrid(size),
  colors: PALETTE,
  background: PAPER,
  revealed: [],
});

export const drawing = new Part(slots.drawing, "drawing", {
  picture: blankPicture(FIRST_SIZE),
  title: "",
  history: NO_HISTORY,
});

export const openPicture = () => drawing.value.picture;

/** Changes the picture, as one step that can be undone. */
export function redraw(changes) {
  const { picture, history } = drawing.value;
  const next = { ...picture, ...changes };
  const same = JSON.stringify(next) === JSON.stringify(picture);
  const most = Math.floor(HISTORY_CELLS / picture.grid.join("").length);
  if (!same) drawing.update({ picture: next, history: remember(history, picture, most) });
}

export const isBlank = ({ grid }) => ![...grid.join("")].some(isInk);

export const addDrawing = (picture, title) =>
  slots.drawing.add({ drawing: { picture, title, history: NO_HISTORY } });

export function stepThrough(direction) {
  let { picture } = drawing.value;
  const history = travel(drawing.value.history, direction, (step) => {
    const replaced = picture;
    picture = step;
    return replaced;
  });
  drawing.update({ picture, history });
}

/** A grid as a picture, with the colours and givens of the puzzle that it solves. */
export const pictureOf = (grid, { colors, background = PAPER, givens }) => ({
  grid: grid.map((row) => row.replaceAll(FILLED, "a")),
  colors: padded(Object.keys(colors).length ? colors : { a: BLACK }),
  background,
  revealed: revealedIn(givens),
});

export const revealedIn = (givens) =>
  cellsOf(givens ?? [])
    .filter(({ value }) => value !== EMPTY)
    .map(({ row, column }) => ({ row, column }));

/** The puzzle whose goal is the picture. It is black and white unless another colour is used. */
export function drawnPuzzle(picture = drawing.value.picture, title = drawing.value.title) {
  const { grid, colors, background, revealed } = picture;
  const used = [...new Set(grid.join(""))].filter(isInk).sort();
  const plain = used.length < 2 && used.every((ink) => colors[ink] === BLACK);
  const goal = plain ? withInk(grid, FILLED) : grid;
  const givens = revealed
    .filter((cell) => valueAt(goal, cell))
    .map((cell) => ({ ...cell, value: valueAt(goal, cell).replace(EMPTY, CROSSED) }));
  return puzzleOf(goal, {
    goal,
    title,
    givens: givens.length ? withCells(blankGrid(sizeOf(goal)), givens) : null,
    ...(plain
      ? {}
      : { background, colors: Object.fromEntries(used.map((ink) => [ink, colors[ink]])) }),
  });
}
