// SVG paths for cells. `place(down, across)` says where a crossing of the grid lies, as [x, y].

import { shape } from "../dom.js";
import { CROSSED, FILLED, PAPER, cellsOf, isInk, upTo } from "../grid.js";

/** The share of a cell that is left clear round a cross. */
const CROSS_MARGIN = 0.32;

const flat = (down, across) => [across, down];

export const polygon = (points) => `M${points.join("L")}Z`;

export const cellsPath = (cells, place = flat) =>
  cells
    .map(({ row, column }) =>
      polygon([
        place(row - 1, column - 1),
        place(row - 1, column),
        place(row, column),
        place(row, column - 1),
      ]),
    )
    .join("");

/** One path for each ink that the cells have. */
export function inkShapes(cells, colors, place = flat) {
  const inks = [...new Set(cells.map(({ value }) => value))].filter(isInk);
  return inks.map((ink) =>
    shape("path", {
      d: cellsPath(
        cells.filter(({ value }) => value === ink),
        place,
      ),
      ...(ink === FILLED ? { class: "filled" } : { fill: colors[ink] }),
    }),
  );
}

function crossesPath(cells) {
  const arm = 1 - 2 * CROSS_MARGIN;
  return cells
    .filter(({ value }) => value === CROSSED)
    .map(({ row, column }) => `M${column - CROSS_MARGIN},${row - CROSS_MARGIN}`)
    .map((corner) => `${corner}l${-arm},${-arm}m${arm},0l${-arm},${arm}`)
    .join("");
}

/** The filled cells and the crosses. */
export const markShapes = (cells, colors) => [
  ...inkShapes(cells, colors),
  shape("path", { class: "crosses", d: crossesPath(cells) }),
];

/** Trial marks differ from the others in shape, as well as in colour: each fill is a dot. */
export const trialShapes = (cells, colors) =>
  [...new Set(cells.map(({ value }) => value))].map((ink) => {
    const alike = cells.filter(({ value }) => value === ink);
    if (ink === CROSSED) return shape("path", { class: "crosses", d: crossesPath(alike) });
    return shape("path", {
      class: "dots",
      d: ringsPath(alike),
      fill: colors[ink] ?? "currentColor",
    });
  });

export const dotsPath = (cells) =>
  cells.map(({ row, column }) => `M${column - 0.5},${row - 0.5}h0`).join("");

export const ringsPath = (cells) =>
  cells.map(({ row, column }) => `M${column - 0.5},${row - 0.8}a.3,.3 0 1 0 .001,0Z`).join("");

/** The frame, and the rule after every `step` cells. */
export function rulesPath({ width, height }, step) {
  const inner = (last) => upTo(last - 1).filter((at) => at % step === 0);
  return [
    `M0,0H${width}V${height}H0Z`,
    ...inner(width).map((x) => `M${x},0V${height}`),
    ...inner(height).map((y) => `M0,${y}H${width}`),
  ].join("");
}

export const linesPath = (lines, { width, height }) =>
  lines
    .map(({ line, number }) =>
      line === "row" ? `M0,${number - 1}h${width}v1H0Z` : `M${number - 1},0h1V${height}h-1Z`,
    )
    .join("");

/** A small picture of a grid, with no rules and a margin of one cell. */
export function thumbnail(grid, { width, height, colors, background }) {
  const page = { x: -1, y: -1, width: width + 2, height: height + 2 };
  const paper = shape("rect", { ...page, fill: background ?? PAPER });
  const frame = { class: "thumbnail", viewBox: Object.values(page).join(" "), "aria-hidden": true };
  return shape("svg", frame, paper, ...inkShapes(cellsOf(grid), colors));
}
