// A puzzle on screen: the field and its clues, fitted to the room there is, with zoom.

import { hasColors } from "../clues.js";
import { element, icon } from "../dom.js";
import { PAPER, clamp } from "../grid.js";
import { Band } from "./band.js";
import { captionOf } from "./caption.js";
import { Field } from "./field.js";
import { Corner } from "./map.js";

/** The largest and smallest cell, in pixels. */
const LARGEST = 56;
const SMALLEST = 1;
/** The smallest cell whose clues are 10 pixels high. */
const READABLE = 14;
/** A board that must scroll anyway opens as wide as its room, up to cells of this size. */
const ROOMY = 22;
/** The least room for the map, in pixels. */
const MAP = 52;
const ZOOM_STEP = 1.35;
/** Clues stay in sight while a zoomed board scrolls, but cover no more than this share of it. */
const CLUE_SHARE = 0.38;
const OPENING_CLUE_SHARE = 0.55;

/** Digits shrink more slowly than cells, so that large puzzles stay legible. */
const fontFor = (cell) => Math.min(cell * 0.72, 6 + cell * 0.3, 20);

export class Board {
  #rows = new Band("row");
  #columns = new Band("column");
  #corner = new Corner((cell) => this.#centre(cell));
  #zoomButtons = {};
  #reserve;
  #depths = { rows: 0, columns: 0 };
  #cell = 0;
  #fitted = 0;
  #opening;
  /** Cells are as large as fits, but no smaller than this. Null has it chosen afresh. */
  #least = null;
  /** How much of the long clues scrolls out of sight, in pixels. */
  #tuck = { left: 0, top: 0 };
  #id;
  #captioned = [];

  /**
   * With `reserve`, the clues' room never shrinks below that many ems for each cell of a line, so
   * the field stays put while a drawing's clues come and go. With `readable`, a large board opens
   * zoomed in.
   */
  constructor(host, label, { reserve = 0, readable = false } = {}) {
    this.host = host;
    this.#reserve = reserve;
    this.#opening = readable ? READABLE : 0;
    this.field = new Field(label);
    const parts = [this.#corner.element, this.#columns.element, this.#rows.element, this.field.svg];
    this.sheet = element("div", { className: "sheet" }, ...parts);
    this.window = element("div", { className: "window" }, this.sheet);
    this.caption = element("p", { className: "caption" });
    host.append(this.window, element("div", { className: "foot" }, this.caption, this.#zoomBar()));
    // Laying out inside the observer's own call would resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(host);
    addEventListener("resize", () => this.#layOut());
    matchMedia("(orientation: landscape)").addEventListener("change", () => {
      if (this.#least <= ROOMY) this.#least = null;
      this.#layOut();
    });
    this.window.addEventListener("scroll", () => this.#clip());
  }

  /**
   * `scene` is {id, puzzle, cells}, with whatever else Field and Band show. While `steady`, nothing
   * moves.
   */
  show(scene, { steady = false } = {}) {
    const { puzzle } = scene;
    const another = !this.holds(scene);
    this.#id = scene.id;
    if (another) {
      this.#least = null;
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
    this.#corner.show(scene);
    const depth = (band, before, cells) =>
      this.#reserve ? Math.max(band.depth, before, this.#reserve * cells) : band.depth;
    this.#depths = {
      rows: depth(this.#rows, this.#depths.rows, puzzle.width),
      columns: depth(this.#columns, this.#depths.columns, puzzle.height),
    };
    this.#layOut();
    if (!another) return;
    const { clientWidth, clientHeight } = this.window;
    const more = OPENING_CLUE_SHARE - CLUE_SHARE;
    this.window.scrollTo(
      this.#tuck.left - more * clientWidth,
      this.#tuck.top - more * clientHeight,
    );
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
    const { left, top, right, bottom } = this.#sight();
    const inSight = (at, least, most) =>
      at < least ? least + this.#cell / 2 : at > most ? most - this.#cell / 2 : at;
    return this.field.cellAt({
      clientX: inSight(clientX, left, right),
      clientY: inSight(clientY, top, bottom),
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

  /** Scrolls to the cells, at the present zoom. If they don't all fit, the first is in sight. */
  reveal(cells) {
    this.#tuckClues();
    const { left, top, right, bottom } = this.#sight();
    const middle = (axis, pixels) => {
      const [least, most] = [Math.min, Math.max].map((pick) =>
        cells.reduce((so, cell) => pick(so, cell[axis]), cells[0][axis]),
      );
      const reach = Math.max(0, pixels / this.#cell / 2 - 0.5);
      return clamp((least + most) / 2, cells[0][axis] - reach, cells[0][axis] + reach);
    };
    this.#centre({ row: middle("row", bottom - top), column: middle("column", right - left) });
  }

  /** Brings a place to the middle of the part that the clues leave free. */
  #centre(cell) {
    this.#tuckClues();
    const [{ x, y }, { left, top, right, bottom }] = [this.field.middleOf(cell), this.#sight()];
    this.window.scrollBy(x - (left + right) / 2, y - (top + bottom) / 2);
    this.#tuckClues();
  }

  /** Scrolls far enough that the clues take no more than their share. */
  #tuckClues() {
    const { scrollLeft, scrollTop } = this.window;
    this.window.scrollTo(
      Math.max(scrollLeft, this.#tuck.left),
      Math.max(scrollTop, this.#tuck.top),
    );
  }

  /** The part of the screen in which the field can be seen. */
  #sight() {
    const [view, field] = [this.window, this.field.svg].map((part) => part.getBoundingClientRect());
    return {
      left: this.#rows.element.getBoundingClientRect().right,
      top: this.#columns.element.getBoundingClientRect().bottom,
      right: Math.min(field.right, view.left + this.window.clientWidth),
      bottom: Math.min(field.bottom, view.top + this.window.clientHeight),
    };
  }

  /** Zooms about a point of the screen, by default the middle of the board. */
  zoomBy(factor, anchor) {
    const view = this.window.getBoundingClientRect();
    const { x, y } = anchor ?? { x: view.left + view.width / 2, y: view.top + view.height / 2 };
    const before = this.field.svg.getBoundingClientRect();
    const wanted = Math.min(Math.max(this.#fitted, this.#least) * factor, LARGEST);
    this.#least = wanted > this.#fitted ? wanted : Math.min(this.#fitted, this.#opening);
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
    const fitsAcross = (cell) => extent(cell, this.puzzle.width, this.#depths.rows) <= width;
    const fits = (cell) =>
      fitsAcross(cell) && extent(cell, this.puzzle.height, this.#depths.columns) <= height;
    this.#fitted = LARGEST;
    while (this.#fitted > SMALLEST && !fits(this.#fitted)) this.#fitted -= 1;
    if (this.#least === null) {
      this.#least = this.#opening;
      const scrolls = this.#fitted < this.#opening;
      while (scrolls && this.#least < ROOMY && fitsAcross(this.#least + 2)) this.#least += 1;
    }
    this.#cell = Math.max(this.#fitted, Math.round(this.#least));
    const zoomed = this.#cell > this.#fitted;
    const font = fontFor(this.#cell);
    const [left, top] = [this.#depths.rows, this.#depths.columns].map((ems) =>
      Math.max(Math.ceil(ems * font), zoomed ? MAP : 0),
    );
    this.#tuck = {
      left: Math.max(0, left - width * CLUE_SHARE),
      top: Math.max(0, top - height * CLUE_SHARE),
    };
    const pixels = {
      cell: this.#cell,
      font,
      left,
      top,
      width: this.#cell * this.puzzle.width,
      height: this.#cell * this.puzzle.height,
      "stick-left": -this.#tuck.left,
      "stick-top": -this.#tuck.top,
    };
    for (const [name, value] of Object.entries(pixels)) {
      this.sheet.style.setProperty(`--${name}`, `${value}px`);
    }
    this.sheet.classList.toggle("zoomed", zoomed);
    this.#zoomButtons.out.disabled = this.#zoomButtons.fit.disabled = !zoomed;
    this.#zoomButtons.in.disabled = this.#cell === LARGEST;
    this.#clip();
  }

  #clip() {
    const [view, field] = [this.window, this.field.svg].map((part) => part.getBoundingClientRect());
    const [{ left, top, right, bottom }, cell] = [this.#sight(), this.#cell || 1];
    this.#rows.clip((left - view.left) / fontFor(cell));
    this.#columns.clip((top - view.top) / fontFor(cell));
    this.#corner.frame({
      x: (left - field.left) / cell,
      y: (top - field.top) / cell,
      width: (right - left) / cell,
      height: (bottom - top) / cell,
    });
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
