// @ts-check
// A traced picture, with the cells that were changed by hand laid over it.

/** @import {Cell, Colors, Mark, Picture, Size, Touches, Tracing} from "../types.js" */
/** @import {Axis} from "./frame.js" */
import { EMPTY, FILLED, cellsOf, clamp, sizeOf, upTo, valueAt, withCells } from "../grid.js";
import { PALETTE } from "../inks.js";
import { info } from "../server.js";
import { NO_SHIFT, SIDE, flippedGrid, framedGrid, reframed, shifted, within } from "./frame.js";
import { letterFor, nearestIn, padded } from "./palette.js";

/**
 * @typedef {{grid: string[], colors: Colors, background: string, notes: string[]}} Traced
 *   The route's answer.
 * @typedef {NonNullable<Tracing["base"]> & {shift?: Cell, inks?: string[]}} Base
 *   `shift` is the margin above and left of the frame, and `inks` are the picture's own colours.
 * @typedef {Omit<Tracing, "base"> & {
 *   base: Base | null, flips?: {row?: boolean, column?: boolean}, notes?: string[]
 * }} Retracing
 */

/** @type {Axis[]} */
const AXES = ["row", "column"];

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
  const own = Object.keys(found).length ? Object.values(colors) : [];
  return { frame: sizeOf(grid), grid: lettered, colors, inks: own };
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
  cells.flatMap(({ row, column, ...paint }) =>
    scaled(row, size.height / frame.height).flatMap((down) =>
      scaled(column, size.width / frame.width).map((across) => ({
        row: down,
        column: across,
        ...paint,
      })),
    ),
  );

/**
 * The picture with changes that suit only this tracing of it, so that the next slider drops them.
 * @param {Picture} picture
 * @param {Mark[]} marks
 * @returns {Picture}
 */
export function withoutTouching(picture, marks) {
  const { grid, colors, tracing } = reframed(picture, sizeOf(picture.grid));
  const changed = { ...picture, grid: withCells(grid, marks) };
  if (!tracing?.base) return changed;
  const base = { ...tracing.base, grid: withCells(tracing.base.grid, marks), colors };
  return { ...changed, tracing: { ...tracing, base } };
}

/**
 * What was changed by hand since the base was laid. A cell in one of the picture's own colours is
 * `traced`: it follows the colours that the sliders give, and doesn't bring an old one back.
 * @param {Picture} picture
 * @param {Base} base
 * @returns {Touches[]}
 */
function touchesOn(picture, base) {
  const { frame, shift = NO_SHIFT, inks = [] } = base;
  const back = { row: -shift.row, column: -shift.column };
  const cells = cellsOf(picture.grid)
    .filter((/** @type {Cell} */ cell) => colorAt(picture, cell) !== colorAt(base, cell))
    .map((/** @type {Cell} */ { row, column }) => {
      const color = colorAt(picture, { row, column });
      return shifted({ row, column, color, traced: inks.includes(color) }, back);
    });
  return cells.length ? [{ frame, cells }] : [];
}

/**
 * The size of the grid round a new frame, and the frame's place on it. A margin that was added or
 * cut off by hand keeps its share.
 * @param {Size} frame
 * @param {Size} before The size of the picture that grew from the `old` base.
 * @param {Base | null} old
 */
function marginsFor(frame, before, old) {
  const [size, shift] = [{ ...frame }, { ...NO_SHIFT }];
  if (!old) return { size, shift };
  for (const axis of AXES) {
    const [side, first] = [SIDE[axis], old.shift?.[axis] ?? 0];
    const scale = frame[side] / old.frame[side];
    const last = Math.round((before[side] - old.frame[side] - first) * scale);
    shift[axis] = Math.round(first * scale);
    size[side] = clamp(shift[axis] + frame[side] + last, 1, info.limits.side);
  }
  return { size, shift };
}

/**
 * The picture for a new answer. Each set of touches keeps the size at which it was made, so moving
 * a slider there and back loses nothing.
 * @param {Picture} picture
 * @param {Retracing} tracing With the base that `picture` grew from, if it did.
 * @param {Traced} traced
 * @returns {Picture & {tracing: Retracing}}
 */
export function retraced(picture, tracing, traced) {
  const { base: old, flips = {} } = tracing;
  const { frame, grid: bare, colors, inks } = baseOf(traced);
  const own = { ...colors };
  const touches = [...tracing.touches, ...(old ? touchesOn(picture, old) : [])];
  const before = sizeOf(picture.grid);
  const { size, shift } = marginsFor(frame, before, old);
  /** @param {{color: string | null, traced?: boolean}} touch */
  const inkOf = ({ color, traced: follows }) =>
    color ? (follows ? nearestIn(own, color) : letterFor(colors, color)) : EMPTY;
  const cells = touches
    .flatMap((layer) => placed(layer, frame))
    .map((cell) => shifted(cell, shift))
    .filter(within(size))
    .map((cell) => ({ ...cell, value: inkOf(cell) }));
  const turned = AXES.filter((axis) => flips[axis]).reduce(flippedGrid, bare);
  const grid = withCells(framedGrid(turned, size, shift), cells);
  const sameSize = old && size.width === before.width && size.height === before.height;
  const { background, notes } = traced;
  return {
    grid,
    colors: padded(colors),
    background,
    revealed: sameSize ? picture.revealed : [],
    tracing: { ...tracing, notes, touches, base: { frame, grid, colors, inks, shift } },
  };
}
