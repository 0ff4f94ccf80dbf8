// @ts-check
// What each tool makes of a stroke.

/** @import {Cell, Picture} from "../types.js" */
/** @import {Axis} from "./frame.js" */
import { EMPTY, cellsBetween, sizeOf, upTo, valueAt, withCells } from "../grid.js";
import { sizeText } from "../words.js";
import { opposite } from "./frame.js";

/** @typedef {{path: Cell[], action: "main" | "other" | "erase"}} Stroke */
/** @typedef {{tool: string, ink: string, solid: boolean, mirrors: Axis[]}} Brush */
/** @typedef {Cell & {width: number, height: number}} Box Its top left cell, and its size. */

/** @param {Cell} cell */
export const keyOf = ({ row, column }) => `${row} ${column}`;

/** @type {(path: Cell[]) => [Cell, Cell]} */
export const endsOf = (path) => [path[0], path[path.length - 1]];

/** @type {(path: Cell[]) => Box} */
export function boxOf(path) {
  const [first, last] = endsOf(path);
  return {
    row: Math.min(first.row, last.row),
    column: Math.min(first.column, last.column),
    width: Math.abs(last.column - first.column) + 1,
    height: Math.abs(last.row - first.row) + 1,
  };
}

/** @type {(box: Box, solid?: boolean) => Cell[]} */
export const cellsIn = ({ row, column, width, height }, solid = true) =>
  upTo(height).flatMap((down) =>
    upTo(width)
      .filter((across) => solid || [1, height].includes(down) || [1, width].includes(across))
      .map((across) => ({ row: row + down - 1, column: column + across - 1 })),
  );

/**
 * The cells like this one that hang together with it by their sides.
 * @type {(grid: string[], start: Cell) => Cell[]}
 */
function areaAt(grid, start) {
  const area = new Map([[keyOf(start), start]]);
  for (const { row, column } of area.values()) {
    const beside = [-1, 1].flatMap((step) => [
      { row: row + step, column },
      { row, column: column + step },
    ]);
    for (const cell of beside)
      if (valueAt(grid, cell) === valueAt(grid, start)) area.set(keyOf(cell), cell);
  }
  return [...area.values()];
}

/** @type {(grid: string[], path: Cell[], brush: Brush) => Cell[]} */
function coveredBy(grid, path, { tool, solid }) {
  const [first, last] = endsOf(path);
  if (tool === "fill") return areaAt(grid, last);
  if (tool === "line") return cellsBetween(first, last);
  if (tool === "rectangle") return cellsIn(boxOf(path), solid);
  return path.flatMap((cell, index) => cellsBetween(path[index - 1] ?? cell, cell));
}

/**
 * The picture after a stroke. A lone click on a cell of the brush's colour erases it, and a stroke
 * that starts on a revealed cell hides cells again.
 * @type {(picture: Picture, stroke: Stroke, brush: Brush) => Picture}
 */
export function painted(picture, { path, action }, brush) {
  const { grid, revealed } = picture;
  const { tool, ink, mirrors } = brush;
  const cells = mirrors.reduce(
    (so, axis) => [...so, ...so.map((cell) => opposite(cell, axis, sizeOf(grid)))],
    coveredBy(grid, path, brush),
  );
  if (tool === "reveal") {
    const shown = new Map(revealed.map((cell) => [keyOf(cell), cell]));
    const hides = action !== "main" || shown.has(keyOf(path[0]));
    for (const cell of cells) {
      if (hides) shown.delete(keyOf(cell));
      else shown.set(keyOf(cell), cell);
    }
    return { ...picture, revealed: [...shown.values()] };
  }
  const paints = action !== "erase" && (tool !== "erase") === (action === "main");
  const repeats = tool !== "fill" && path.length === 1 && valueAt(grid, path[0]) === ink;
  const value = paints && !repeats ? ink : EMPTY;
  const marks = cells.map((cell) => ({ ...cell, value }));
  return { ...picture, grid: withCells(grid, marks) };
}

/**
 * The size of what the stroke draws, where it has one.
 * @type {(stroke: Stroke, brush: Brush) => string}
 */
export function extentOf({ path }, { tool }) {
  const box = boxOf(path);
  if (tool === "line") return String(Math.max(box.width, box.height));
  return tool === "rectangle" || tool === "select" ? sizeText(box) : "";
}
