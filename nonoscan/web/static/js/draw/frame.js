// @ts-check
// Changes to the whole of a picture: its size, and mirroring. A traced picture's record goes along,
// so that the sliders take none of this for cells that were changed by hand.

/** @import {Cell, Picture, Size} from "../types.js" */
/** @import {Base, Retracing} from "./touches.js" */
import { EMPTY, sizeOf, upTo, valueAt } from "../grid.js";

/** @typedef {"row" | "column"} Axis The coordinate that changes. */

export const NO_SHIFT = { row: 0, column: 0 };
export const SIDE = /** @type {const} */ ({ row: "height", column: "width" });

/** @type {<Some extends Cell>(cell: Some, shift: Cell) => Some} */
export const shifted = (cell, shift) => ({
  ...cell,
  row: cell.row + shift.row,
  column: cell.column + shift.column,
});

/** @type {(size: Size) => (cell: Cell) => boolean} */
export const within =
  ({ width, height }) =>
  ({ row, column }) =>
    row > 0 && row <= height && column > 0 && column <= width;

/** @type {(grid: string[], size: Size, shift: Cell) => string[]} */
export const framedGrid = (grid, { width, height }, shift) =>
  upTo(height).map((row) =>
    upTo(width)
      .map((column) => valueAt(grid, { row: row - shift.row, column: column - shift.column }))
      .map((value) => value ?? EMPTY)
      .join(""),
  );

/** @type {(grid: string[], axis: Axis) => string[]} */
export const flippedGrid = (grid, axis) =>
  axis === "row" ? grid.toReversed() : grid.map((row) => [...row].reverse().join(""));

/** @type {<Some extends Cell>(cell: Some, axis: Axis, size: Size) => Some} */
export const opposite = (cell, axis, size) => ({
  ...cell,
  [axis]: size[SIDE[axis]] + 1 - cell[axis],
});

/**
 * The picture on a grid of another size, with its cells moved by `shift`.
 * @param {Picture} picture
 * @param {Size} size
 * @param {Cell} shift
 * @returns {Picture}
 */
export function reframed(picture, size, shift = NO_SHIFT) {
  const { grid, revealed, tracing } = picture;
  /** @type {(base: Base) => Base} */
  const moved = (base) => ({
    ...base,
    grid: framedGrid(base.grid, size, shift),
    shift: shifted(base.shift ?? NO_SHIFT, shift),
  });
  return {
    ...picture,
    grid: framedGrid(grid, size, shift),
    revealed: revealed.map((cell) => shifted(cell, shift)).filter(within(size)),
    tracing: tracing?.base ? { ...tracing, base: moved(tracing.base) } : tracing,
  };
}

/**
 * @param {Picture} picture
 * @param {Axis} axis
 * @returns {Picture}
 */
export function flipped(picture, axis) {
  const size = sizeOf(picture.grid);
  const { grid, revealed, tracing } = reframed(picture, size);
  return {
    ...picture,
    grid: flippedGrid(grid, axis),
    revealed: revealed.map((cell) => opposite(cell, axis, size)),
    tracing: tracing && flippedTracing(tracing, axis, size),
  };
}

/** @type {(tracing: Retracing, axis: Axis, size: Size) => Retracing} */
function flippedTracing(tracing, axis, size) {
  const { base, touches, flips = {} } = tracing;
  if (!base) return tracing;
  const { frame, grid, shift = NO_SHIFT } = base;
  const margin = size[SIDE[axis]] - frame[SIDE[axis]] - shift[axis];
  return {
    ...tracing,
    flips: { ...flips, [axis]: !flips[axis] },
    base: { ...base, grid: flippedGrid(grid, axis), shift: { ...shift, [axis]: margin } },
    touches: touches.map((layer) => ({
      ...layer,
      cells: layer.cells.map((cell) => opposite(cell, axis, layer.frame)),
    })),
  };
}
