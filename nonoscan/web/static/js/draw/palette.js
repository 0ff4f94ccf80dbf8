// @ts-check
// A drawing's colours, of which no two may look the same.

/** @import {Colors} from "../types.js" */
import { PALETTE, freeLetter } from "../inks.js";

/** Distances by `apart`: colours that pass for one, and those too near to offer side by side. */
const SAME = 45;
const NEAR = 110;

/**
 * The "redmean" distance, from 0 to about 765.
 * @param {string} one
 * @param {string} other
 */
function apart(one, other) {
  const [[r1, g1, b1], [r2, g2, b2]] = [one, other].map((color) =>
    [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)),
  );
  const red = (r1 + r2) / 512;
  return Math.sqrt((2 + red) * (r1 - r2) ** 2 + 4 * (g1 - g2) ** 2 + (3 - red) * (b1 - b2) ** 2);
}

/** @type {(one: string, other: string) => boolean} */
export const lookAlike = (one, other) => apart(one, other) < SAME;

/** @type {(colors: Colors, color: string) => string} */
export const nearestIn = (colors, color) =>
  Object.keys(colors).sort(
    (one, other) => apart(colors[one], color) - apart(colors[other], color),
  )[0];

/**
 * The letter of the colour, which is added unless one like it is there or no letter is left.
 * @param {Colors} colors Changed in place.
 * @param {string} color
 */
export function letterFor(colors, color) {
  const nearest = nearestIn(colors, color);
  const free = freeLetter(colors);
  if (!free || (nearest && lookAlike(colors[nearest], color))) return nearest;
  colors[free] = color;
  return free;
}

/**
 * The colours, and as many of the usual ones as make a full palette.
 * @param {Colors} colors
 */
export function padded(colors) {
  const palette = { ...colors };
  for (const color of Object.values(PALETTE)) {
    const room = Object.keys(palette).length < Object.keys(PALETTE).length;
    const distinct = Object.values(palette).every((other) => apart(color, other) > NEAR);
    if (room && distinct) letterFor(palette, color);
  }
  return palette;
}
