// @ts-check
// A selected box of cells. It floats: what it is moved over comes back when it moves on.

/** @import {Cell, Mark, Picture} from "../types.js" */
/** @import {Axis} from "./frame.js" */
/** @import {Box, Stroke} from "./tools.js" */
import { EMPTY, clamp, isInk, sizeOf, valueAt, withCells } from "../grid.js";
import { opposite, shifted, within } from "./frame.js";
import { boxOf, cellsIn, endsOf, keyOf } from "./tools.js";

/**
 * @typedef {object} Selection
 * @property {Box} box
 * @property {Picture} under The picture without what is selected.
 * @property {Mark[]} marks The painted cells, counted from the box's corner.
 * @property {Cell[]} revealed Likewise.
 */

/** @param {Box} box */
const cornerOf = ({ row, column }, way = 1) => ({
  row: way * (row - 1),
  column: way * (column - 1),
});

/** @type {(box: Box, cell: Cell) => boolean} */
export const holds = (box, cell) => within(box)(shifted(cell, cornerOf(box, -1)));

/** @type {(picture: Picture, box: Box) => Selection} */
function lifted(picture, box) {
  const { grid, revealed } = picture;
  const cells = cellsIn(box).map((cell) => ({ ...cell, value: valueAt(grid, cell) }));
  const blanks = cells.map((cell) => ({ ...cell, value: EMPTY }));
  const back = cornerOf(box, -1);
  return {
    box,
    under: {
      ...picture,
      grid: withCells(grid, blanks),
      revealed: revealed.filter((cell) => !holds(box, cell)),
    },
    marks: cells.filter(({ value }) => isInk(value)).map((cell) => shifted(cell, back)),
    revealed: revealed.filter((cell) => holds(box, cell)).map((cell) => shifted(cell, back)),
  };
}

/**
 * The picture with the selection laid on it.
 * @type {(selection: Selection) => Picture}
 */
export function laidDown({ box, under, marks, revealed }) {
  const placed = (/** @type {Cell} */ cell) => shifted(cell, cornerOf(box));
  const shown = [...under.revealed, ...revealed.map(placed)];
  return {
    ...under,
    grid: withCells(under.grid, marks.map(placed)),
    revealed: [...new Map(shown.map((cell) => [keyOf(cell), cell])).values()],
  };
}

/**
 * A drag from inside the selection moves it, as far as the edge, and one from outside selects anew.
 * @type {(picture: Picture, selection: Selection | null, stroke: Stroke) => Selection | null}
 */
export function afterStroke(picture, selection, { path, action }) {
  const [first, last] = endsOf(path);
  if (action === "erase") return selection && { ...selection, marks: [], revealed: [] };
  if (!selection || !holds(selection.box, first))
    return selection && path.length === 1 ? null : lifted(picture, boxOf(path));
  const [{ box }, { width, height }] = [selection, sizeOf(picture.grid)];
  const row = clamp(box.row + last.row - first.row, 1, height - box.height + 1);
  const column = clamp(box.column + last.column - first.column, 1, width - box.width + 1);
  return { ...selection, box: { ...box, row, column } };
}

/** @type {(selection: Selection, axis: Axis) => Selection} */
export const flippedSelection = (selection, axis) => ({
  ...selection,
  marks: selection.marks.map((cell) => opposite(cell, axis, selection.box)),
  revealed: selection.revealed.map((cell) => opposite(cell, axis, selection.box)),
});
