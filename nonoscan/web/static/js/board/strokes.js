// Strokes on a board, whether they come from the mouse, a finger or the keyboard.

import { clueAt, clueText } from "../clues.js";
import { element } from "../dom.js";
import { CROSSED, EMPTY, FILLED, clamp, sameCell, valueAt } from "../grid.js";
import { lineName } from "../words.js";
import { followKeys } from "./keys.js";
import { followPointers } from "./pointers.js";
import { Readout, runsText } from "./readout.js";

const SPOKEN = { [EMPTY]: "blank", [CROSSED]: "crossed", [FILLED]: "filled" };

/**
 * A stroke is {path, action}: the cells passed over, and "main", "other" or "erase". The view's
 * `preview(stroke)` shows it under way, or with null shows none; `commit(stroke)` makes it count;
 * `measure(stroke)` gives its length in words. `tapClue(line, run)` is optional.
 */
export class Strokes {
  #view;
  #stroke = null;
  #voice = element("p", { className: "unseen", ariaLive: "polite" });
  cursor = { row: 1, column: 1 };

  constructor(board, view) {
    this.board = board;
    this.#view = view;
    this.readout = new Readout(board);
    board.host.append(this.#voice);
    board.field.svg.setAttribute("role", "application");
    board.field.svg.setAttribute("tabindex", 0);
    followPointers(this);
    followKeys(this);
    const section = board.host.closest("section");
    new MutationObserver(() => section.hidden || this.focus()).observe(section, {
      attributeFilter: ["hidden"],
    });
  }

  /** Hands the keyboard to the board. */
  focus() {
    this.board.field.svg.focus({ preventScroll: true });
  }

  /** `run` counts from 0, and is undefined for a tap beside the numbers. */
  tapClue(line, run) {
    this.moveTo({ ...this.cursor, [line.line]: line.number });
    this.#view.tapClue?.(line, run);
  }

  /** Shows the length of the stroke, or else of the runs under the cursor. */
  measure() {
    const stroke = this.#stroke;
    const text = stroke ? this.#view.measure(stroke) : runsText(this.board.cells, this.cursor);
    this.readout.show(text, this.cursor, !stroke);
  }

  get active() {
    return this.#stroke !== null;
  }

  begin(action) {
    this.moveTo(this.cursor);
    this.#stroke = { path: [this.cursor], action };
    this.#view.preview(this.#stroke);
    this.measure();
  }

  moveTo({ row, column }) {
    const { puzzle } = this.board;
    const cell = { row: clamp(row, 1, puzzle.height), column: clamp(column, 1, puzzle.width) };
    const moved = !sameCell(cell, this.cursor);
    this.cursor = cell;
    const lines = ["row", "column"].map((line) => ({ line, number: cell[line] }));
    this.board.guide(lines, cell);
    this.board.describe(lines);
    if (!this.#stroke || !moved) return;
    this.#stroke.path.push(cell);
    this.#view.preview(this.#stroke);
  }

  end() {
    const stroke = this.#stroke;
    this.#stroke = null;
    this.readout.hide();
    if (stroke) this.#view.commit(stroke);
  }

  cancel() {
    if (!this.#stroke) return;
    this.#stroke = null;
    this.readout.hide();
    this.#view.preview(null);
  }

  leave() {
    this.readout.hide();
    this.board.guide([]);
    this.board.describe([]);
  }

  /** Tells a screen reader what is under the cursor. */
  announce() {
    const value = valueAt(this.board.cells, this.cursor);
    const state = SPOKEN[value] ?? `colour ${value}`;
    const clues = ["row", "column"]
      .map((line) => ({ line, number: this.cursor[line] }))
      .map((line) => `${lineName(line)}: ${clueText(clueAt(this.board.puzzle, line))}`);
    this.#voice.textContent = `${state}. ${clues.join("\n")}`;
  }
}
