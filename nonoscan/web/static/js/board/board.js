// A puzzle on screen: the field and its clues, fitted to the room there is, with zoom.

import { hasColors } from "../clues.js";
import { element, icon } from "../dom.js";
import { PAPER, clamp, isInk } from "../grid.js";
import { Band } from "./band.js";
import { captionOf } from "./caption.js";
import { Field } from "./field.js";
import { thumbnail } from "./paths.js";

/** The largest and smallest cell, in pixels. */
const LARGEST = 56;
const SMALLEST = 1;
const ZOOM_STEP = 1.35;
/** Clues stay in sight while a zoomed board scrolls, but cover no more than this share of it. */
const CLUE_SHARE = 0.38;

/** Digits shrink more slowly than cells, so that large puzzles stay legible. */
const fontFor = (cell) => Math.min(cell * 0.72, 6 + cell * 0.3, 20);

export class Board {
  #rows = new Band("row");
  #columns = new Band("column");
  #corner = element("div", { className: "corner" });
  #zoomButtons = {};
  #reserve;
  #depths = { rows: 0, columns: 0 };
  #cell = 0;
  #fitted = 0;
  #zoom = 1;
  #id;
  #captioned = [];

  /**
   * With `reserve`, the clues' room never shrinks below that many ems for each cell of a line, so
   * the field stays put while a drawing's clues come and go.
   */
  constructor(host, label, { reserve = 0 } = {}) {
    this.host = host;
    this.#reserve = reserve;
    this.field = new Field(label);
    const parts = [this.#corner, this.#columns.element, this.#rows.element, this.field.svg];
    this.sheet = element("div", { className: "sheet" }, ...parts);
    this.window = element("div", { className: "window" }, this.sheet);
    this.caption = element("p", { className: "caption" });
    host.append(this.window, element("div", { className: "foot" }, this.caption, this.#zoomBar()));
    // Laying out inside the observer's own call would resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(host);
    addEventListener("resize", () => this.#layOut());
    this.window.addEventListener("scroll", () => this.#clip());
  }

  /** `scene` is {id, puzzle, cells, lines, flags, finished}. While `steady`, nothing moves. */
  show(scene, { steady = false } = {}) {
    const { puzzle } = scene;
    const another = !this.holds(scene);
    this.#id = scene.id;
    if (another) {
      this.#zoom = 1;
      this.#depths = { rows: 0, columns: 0 };
    }
    this.puzzle = puzzle;
    this.cells = scene.cells;
    this.sheet.classList.toggle("colored", hasColors(puzzle));
    this.sheet.style.setProperty("--ground", puzzle.background ?? PAPER);
    this.field.show(scene);
    this.#rows.show(puzzle.rows, { ...scene, colors: puzzle.colors });
    this.#columns.show(puzzle.columns, { ...scene, colors: puzzle.colors });
    if (another) this.guide([]);
    this.describe(another ? [] : this.#captioned);
    if (steady) return this.#clip();
    const inked = [...scene.cells.join("")].some(isInk);
    this.#corner.replaceChildren(inked ? thumbnail(scene.cells, puzzle) : "");
    const depth = (band, before, cells) =>
      this.#reserve ? Math.max(band.depth, before, this.#reserve * cells) : band.depth;
    this.#depths = {
      rows: depth(this.#rows, this.#depths.rows, puzzle.width),
      columns: depth(this.#columns, this.#depths.columns, puzzle.height),
    };
    this.#layOut();
  }

  /** Whether the board shows this scene's puzzle, at its size. */
  holds({ id, puzzle }) {
    const { width, height } = this.puzzle ?? {};
    return id === this.#id && puzzle.width === width && puzzle.height === height;
  }

  /** Spells out these lines' clues under the board. */
  describe(lines) {
    this.#captioned = lines;
    this.caption.replaceChildren(...captionOf(this.puzzle, lines));
  }

  /** The cell under a pointer. Over the clues or off the board, it is the nearest one in sight. */
  cellAt({ clientX, clientY }) {
    const view = this.window.getBoundingClientRect();
    const inSight = (at, least, most) =>
      at < least ? least + this.#cell / 2 : at > most ? most - this.#cell / 2 : at;
    const { right } = this.#rows.element.getBoundingClientRect();
    const { bottom } = this.#columns.element.getBoundingClientRect();
    return this.field.cellAt({
      clientX: inSight(clientX, right, view.left + this.window.clientWidth),
      clientY: inSight(clientY, bottom, view.top + this.window.clientHeight),
    });
  }

  /** Takes account of a change in the room at once, and not at the next frame. */
  refit() {
    this.#layOut();
  }

  /** Guides the eye along some lines to their clues. `cell` is where the cursor is, if anywhere. */
  guide(lines, cell) {
    this.field.point(cell, lines);
    this.#rows.point(lines.find(({ line }) => line === "row")?.number);
    this.#columns.point(lines.find(({ line }) => line === "column")?.number);
  }

  /** Brings the cells to the middle of the part that clues leave free, zooming out if it must. */
  reveal(cells) {
    const [[row, rows], [column, columns]] = ["row", "column"].map((axis) => {
      const [least, most] = [Math.min, Math.max].map((pick) =>
        cells.reduce((so, cell) => pick(so, cell[axis]), cells[0][axis]),
      );
      return [(least + most) / 2, most - least + 1];
    });
    const { clientWidth, clientHeight } = this.window;
    const fitting = Math.floor(
      (1 - CLUE_SHARE) * Math.min(clientWidth / columns, clientHeight / rows),
    );
    if (fitting < this.#cell) this.zoomBy(fitting / (this.#fitted * this.#zoom));
    const [field, view] = [this.field.svg, this.window].map((part) => part.getBoundingClientRect());
    const middle = (1 + CLUE_SHARE) / 2;
    this.window.scrollBy(
      field.left + (column - 0.5) * this.#cell - (view.left + clientWidth * middle),
      field.top + (row - 0.5) * this.#cell - (view.top + clientHeight * middle),
    );
  }

  /** Zooms about a point of the screen, by default the middle of the board. */
  zoomBy(factor, anchor) {
    const view = this.window.getBoundingClientRect();
    const { x, y } = anchor ?? { x: view.left + view.width / 2, y: view.top + view.height / 2 };
    const before = this.field.svg.getBoundingClientRect();
    this.#zoom = clamp(this.#zoom * factor, 1, LARGEST / this.#fitted);
    this.#layOut();
    const after = this.field.svg.getBoundingClientRect();
    const growth = after.width / before.width;
    this.window.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  #layOut() {
    const width = this.window.offsetWidth;
    if (!this.puzzle || !width) return;
    const height = parseFloat(getComputedStyle(this.window).maxHeight);
    const extent = (cell, cells, ems) => cell * cells + Math.ceil(fontFor(cell) * ems) + 2;
    const fits = (cell) =>
      extent(cell, this.puzzle.width, this.#depths.rows) <= width &&
      extent(cell, this.puzzle.height, this.#depths.columns) <= height;
    const zoomed = this.#fitted * this.#zoom;
    this.#fitted = LARGEST;
    while (this.#fitted > SMALLEST && !fits(this.#fitted)) this.#fitted -= 1;
    // A zoomed board keeps the size of its cells when its room changes.
    if (this.#zoom > 1) this.#zoom = Math.max(1, zoomed / this.#fitted);
    this.#cell = Math.min(LARGEST, Math.round(this.#fitted * this.#zoom));
    const font = fontFor(this.#cell);
    const [left, top] = [this.#depths.rows, this.#depths.columns].map((ems) =>
      Math.ceil(ems * font),
    );
    const pixels = {
      cell: this.#cell,
      font,
      left,
      top,
      width: this.#cell * this.puzzle.width,
      height: this.#cell * this.puzzle.height,
      "stick-left": Math.min(0, width * CLUE_SHARE - left),
      "stick-top": Math.min(0, height * CLUE_SHARE - top),
    };
    for (const [name, value] of Object.entries(pixels)) {
      this.sheet.style.setProperty(`--${name}`, `${value}px`);
    }
    this.#zoomButtons.out.disabled = this.#zoomButtons.fit.disabled = this.#zoom === 1;
    this.#zoomButtons.in.disabled = this.#cell === LARGEST;
    this.#clip();
  }

  #clip() {
    const [view, font] = [this.window.getBoundingClientRect(), fontFor(this.#cell)];
    const across = this.#rows.element.getBoundingClientRect().right - view.left;
    const down = this.#columns.element.getBoundingClientRect().bottom - view.top;
    this.#rows.clip(across / font);
    this.#columns.clip(down / font);
  }

  #zoomBar() {
    const choices = [
      ["out", "Zoom out", 1 / ZOOM_STEP],
      ["fit", "Show the whole board", 0],
      ["in", "Zoom in", ZOOM_STEP],
    ];
    for (const [name, title, factor] of choices) {
      const onclick = () => this.zoomBy(factor);
      const properties = { type: "button", className: "quiet", title, ariaLabel: title, onclick };
      this.#zoomButtons[name] = element("button", properties, icon(`zoom-${name}`));
    }
    return element("div", { className: "zoom" }, ...Object.values(this.#zoomButtons));
  }
}
