// @ts-check
// The lengths of the stroke and of the run under the pointer, in a label that no finger hides.

/** @import {Cell} from "../types.js" */
/** @import {Board} from "./board.js" */
import { element } from "../dom.js";
import { clamp, isInk, valueAt, valuesAlong } from "../grid.js";

/** From the cell's middle up to the label, in pixels. A fingertip covers about 50. */
const LIFT = { touch: 52, other: 18 };

/**
 * How many like cells stand together at this one, along its row or its column.
 * @param {string[]} cells
 * @param {Cell} cell
 * @param {"row" | "column"} line
 */
export function runAt(cells, cell, line) {
  const values = valuesAlong(cells, { line, number: cell[line] });
  const at = (line === "row" ? cell.column : cell.row) - 1;
  let [first, last] = [at, at];
  while (values[first - 1] === values[at]) first -= 1;
  while (values[last + 1] === values[at]) last += 1;
  return last - first + 1;
}

/**
 * Both runs through a filled cell, and nothing for any other.
 * @param {string[]} cells
 * @param {Cell} cell
 */
export const runsText = (cells, cell) =>
  isInk(valueAt(cells, cell))
    ? `${runAt(cells, cell, "row")} across, ${runAt(cells, cell, "column")} down`
    : "";

export class Readout {
  /** @type {HTMLElement} */
  #label = element("p", { className: "readout", ariaHidden: true, hidden: true });
  #board;
  byTouch = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.host.append(this.#label);
    board.window.addEventListener("wheel", () => this.hide(), { passive: true });
  }

  /**
   * @param {string} text
   * @param {Cell} cell
   * @param {boolean} resting A pointer may rest for long, so its label lies below all the cells.
   */
  show(text, cell, resting) {
    const label = Object.assign(this.#label, { textContent: text, hidden: !text });
    if (!text) return;
    const host = this.#board.host.getBoundingClientRect();
    const { x, y } = this.#board.field.middleOf(cell);
    const left = clamp(x - host.left - label.offsetWidth / 2, 0, host.width - label.offsetWidth);
    const above = y - LIFT[this.byTouch ? "touch" : "other"] - label.offsetHeight;
    const below = this.#board.window.getBoundingClientRect().bottom + 2;
    const top = resting && !this.byTouch ? below : above;
    label.style.translate = `${left}px ${Math.max(top, 0) - host.top}px`;
  }

  hide() {
    this.#label.hidden = true;
  }
}
