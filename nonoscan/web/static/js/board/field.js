// The cells of a board, drawn as one SVG in which a cell is one unit wide.

import { shape } from "../dom.js";
import { EMPTY, cellsOf, clamp } from "../grid.js";
import { cellsPath, dotsPath, linesPath, markShapes, ringsPath, rulesPath } from "./paths.js";

const THICK_EVERY = 5;
const LAYERS = ["guides", "thin", "thick", "givens", "lines", "cursor"];

export class Field {
  #size;
  #marks = shape("g");
  #ghosts = shape("g", { class: "ghosts" });
  #flags = shape("g");
  #paths = Object.fromEntries(LAYERS.map((name) => [name, shape("path", { class: name })]));

  constructor(label) {
    const { guides, cursor, ...rest } = this.#paths;
    const layers = [guides, this.#marks, ...Object.values(rest), this.#ghosts, this.#flags, cursor];
    this.svg = shape("svg", { class: "field", role: "img", "aria-label": label }, ...layers);
  }

  /** `flags` maps a kind, such as mistake, to its cells. A hint's cells show their values faintly. */
  show({ puzzle, cells, lines = [], flags = {} }) {
    this.#size = puzzle;
    this.svg.setAttribute("viewBox", `0 0 ${puzzle.width} ${puzzle.height}`);
    this.#marks.replaceChildren(...markShapes(cellsOf(cells), puzzle.colors));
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

  #draw(paths) {
    for (const [name, path] of Object.entries(paths)) {
      if (this.#paths[name].getAttribute("d") !== path) this.#paths[name].setAttribute("d", path);
    }
  }
}
