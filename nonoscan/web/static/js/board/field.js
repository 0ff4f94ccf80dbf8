// The cells of a board, drawn as one SVG in which a cell is one unit wide.

import { shape } from "../dom.js";
import { EMPTY, cellsOf, clamp, withCells } from "../grid.js";
import {
  cellsPath,
  dotsPath,
  linesPath,
  markShapes,
  ringsPath,
  rulesPath,
  trialShapes,
} from "./paths.js";

const THICK_EVERY = 5;
const LAYERS = ["guides", "thin", "thick", "givens", "lines", "box", "offers", "cursor"];

export class Field {
  #size;
  #marks = shape("g");
  #trial = shape("g", { class: "trial" });
  #ghosts = shape("g", { class: "ghosts" });
  #flags = shape("g");
  #paths = Object.fromEntries(LAYERS.map((name) => [name, shape("path", { class: name })]));

  constructor(label) {
    const { guides, offers, cursor, ...rest } = this.#paths;
    const above = [this.#trial, this.#ghosts, this.#flags, offers, cursor];
    const layers = [guides, this.#marks, ...Object.values(rest), ...above];
    this.svg = shape("svg", { class: "field", role: "img", "aria-label": label }, ...layers);
  }

  /**
   * `flags` maps a kind, such as mistake, to its cells. A hint's cells show their values faintly.
   * The `tried` cells are drawn as trial marks, `offers` as dots, and the `box` as selected.
   */
  show({ puzzle, cells, tried = [], offers = [], box, lines = [], flags = {} }) {
    this.#size = puzzle;
    this.svg.setAttribute("viewBox", `0 0 ${puzzle.width} ${puzzle.height}`);
    const firm = withCells(
      cells,
      tried.map((cell) => ({ ...cell, value: EMPTY })),
    );
    this.#marks.replaceChildren(...markShapes(cellsOf(firm), puzzle.colors));
    this.#trial.replaceChildren(...trialShapes(tried, puzzle.colors));
    this.#ghosts.replaceChildren(
      ...markShapes([...(flags.hint ?? []), ...(flags.unsure ?? [])], puzzle.colors),
    );
    this.#flags.replaceChildren(
      ...Object.entries(flags)
        .filter(([, flagged]) => flagged.length)
        .map(([kind, flagged]) => shape("path", { class: `flag ${kind}`, d: cellsPath(flagged) })),
      // Whatever a cell's colour, either the ring or its white casing stands out on it.
      ...["casing", "core"].map((part) =>
        shape("path", { class: `mistaken ${part}`, d: ringsPath(flags.mistake ?? []) }),
      ),
    );
    this.#draw({
      thin: rulesPath(puzzle, 1),
      thick: rulesPath(puzzle, THICK_EVERY),
      givens: dotsPath(cellsOf(puzzle.givens ?? []).filter(({ value }) => value !== EMPTY)),
      lines: linesPath(lines, puzzle),
      offers: dotsPath(offers),
      box: box ? `M${box.column - 1},${box.row - 1}h${box.width}v${box.height}h${-box.width}Z` : "",
    });
  }

  /** Shades the lines through a cell, and outlines the cell. */
  point(cell, lines) {
    this.#draw({ guides: linesPath(lines, this.#size), cursor: cellsPath(cell ? [cell] : []) });
  }

  /** The cell under a pointer, or the nearest one. */
  cellAt({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    const index = (share, last) => clamp(Math.floor(share * last) + 1, 1, last);
    return {
      row: index((clientY - box.top) / box.height, this.#size.height),
      column: index((clientX - box.left) / box.width, this.#size.width),
    };
  }

  /** Where a cell is on the screen. */
  middleOf({ row, column }) {
    const box = this.svg.getBoundingClientRect();
    return {
      x: box.left + ((column - 0.5) * box.width) / this.#size.width,
      y: box.top + ((row - 0.5) * box.height) / this.#size.height,
    };
  }

  #draw(paths) {
    for (const [name, path] of Object.entries(paths)) {
      if (this.#paths[name].getAttribute("d") !== path) this.#paths[name].setAttribute("d", path);
    }
  }
}
