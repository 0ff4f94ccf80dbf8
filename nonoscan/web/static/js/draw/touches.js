// @ts-check
// A traced picture, with the cells that were changed by hand laid over it.

/** @import {Cell, Colors, Picture, Size, Touches, Tracing} from "../types.js" */
import {
  EMPTY,
  FILLED,
  cellsOf,
  clamp,
  resized,
  sizeOf,
  upTo,
  valueAt,
  withCells,
} from "../grid.js";
import { PALETTE } from "../inks.js";
import { info } from "../server.js";
import { letterFor, padded } from "./palette.js";

/** @typedef {{grid: string[], colors: Colors, background: string}} Traced The route's answer. */

/**
 * @param {{grid: string[], colors: Colors}} picture
 * @param {Cell} cell
 */
const colorAt = ({ grid, colors }, cell) => colors[valueAt(grid, cell)] ?? null;

/**
 * The answer in letters, with colours that look the same made one.
 * @param {Traced} traced
 */
export function baseOf({ grid, colors: found }) {
  /** @type {Colors} */
  const colors = {};
  const inks = Object.entries(Object.keys(found).length ? found : { [FILLED]: PALETTE.a });
  const letters = Object.fromEntries(inks.map(([ink, color]) => [ink, letterFor(colors, color)]));
  const lettered = grid.map((row) => row.replace(/[^.]/g, (ink) => letters[ink]));
  return { frame: sizeOf(grid), grid: lettered, colors };
}

/**
 * The cells that stand for one cell once the picture is scaled. There is always one.
 * @param {number} at
 * @param {number} scale
 */
function scaled(at, scale) {
  const [before, last] = [Math.round((at - 1) * scale), Math.round(at * scale)];
  if (last === before) return [Math.floor((at - 0.5) * scale) + 1];
  return upTo(last - before).map((step) => before + step);
}

/**
 * @param {Touches} touches
 * @param {Size} size
 */
const placed = ({ frame, cells }, size) =>
  cells.flatMap(({ row, column, color }) =>
    scaled(row, size.height / frame.height).flatMap((down) =>
      scaled(column, size.width / frame.width).map((across) => ({
        row: down,
        column: across,
        color,
      })),
    ),
  );

/**
 * The picture for a new answer. Each set of touches keeps the size at which it was made, so moving
 * a slider there and back loses nothing.
 * @param {Picture} picture
 * @param {Tracing} tracing With the base that `picture` grew from, if it did.
 * @param {Traced} traced
 * @returns {Picture}
 */
export function retraced(picture, tracing, traced) {
  const { base: old } = tracing;
  const { frame, grid: bare, colors } = baseOf(traced);
  const changed = cellsOf(old ? picture.grid : [])
    .filter((/** @type {Cell} */ cell) => old && colorAt(picture, cell) !== colorAt(old, cell))
    .map((/** @type {Cell} */ cell) => ({ ...cell, color: colorAt(picture, cell) }));
  const touches = [
    ...tracing.touches,
    ...(old && changed.length ? [{ frame: old.frame, cells: changed }] : []),
  ];
  const before = sizeOf(picture.grid);
  // A margin that was added or cut off by hand keeps its share.
  const side = (/** @type {keyof Size} */ name) =>
    clamp(
      Math.round(frame[name] * (old ? before[name] / old.frame[name] : 1)),
      1,
      info.limits.side,
    );
  const size = { width: side("width"), height: side("height") };
  const cells = touches
    .flatMap((layer) => placed(layer, frame))
    .filter(({ row, column }) => row <= size.height && column <= size.width)
    .map(({ color, ...cell }) => ({ ...cell, value: color ? letterFor(colors, color) : EMPTY }));
  const grid = withCells(resized(bare, size), cells);
  const sameSize = old && size.width === before.width && size.height === before.height;
  return {
    grid,
    colors: padded(colors),
    background: traced.background,
    revealed: sameSize ? picture.revealed : [],
    tracing: { ...tracing, touches, base: { frame, grid, colors } },
  };
}
