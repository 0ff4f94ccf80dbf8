// Colours of runs and cells, and the buttons that choose one.

import { element } from "./dom.js";

/** The colours on offer at first. */
export const PALETTE = {
  a: "#000000",
  b: "#d93a3a",
  c: "#f5b81f",
  d: "#2f9e57",
  e: "#2f6fde",
  f: "#8a5a34",
};

/** A letter that names no colour yet. There is no x, which means a crossed cell. */
export const freeLetter = (colors) => [..."abcdefghijklmnopqrstuvwyz"].find((at) => !colors[at]);

/** Black or white, whichever reads better on the colour #rrggbb. */
export function textOn(color) {
  const [red, green, blue] = color.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.55 ? "#000000" : "#ffffff";
}

/** Gives the element this colour, if there is one, and text that reads on it. */
export function tint(target, color) {
  if (color) Object.assign(target.style, { background: color, color: textOn(color) });
  return target;
}

/** Fills the group with a button for each colour, unless it has just those already. */
export function showSwatches(group, colors) {
  const key = JSON.stringify(colors);
  if (group.dataset.colors === key) return;
  group.dataset.colors = key;
  const swatch = ([value, color]) =>
    tint(
      element("button", { type: "button", value, ariaLabel: `Colour ${value}, ${color}` }),
      color,
    );
  group.replaceChildren(...Object.entries(colors).map(swatch));
}
