// @ts-check
// The small picture in a board's corner. On a board that scrolls, it is a map of the whole.

/** @import {Cell, Puzzle} from "../types.js" */
import { element, shape } from "../dom.js";
import { isInk } from "../grid.js";
import { cellsPath, thumbnail } from "./paths.js";

export class Corner {
  /** @type {HTMLElement} */
  element = element("div", { className: "corner" });
  /** @type {SVGRectElement} */
  #sight = shape("rect", { class: "sight" });

  /** @param {(cell: Cell) => void} goTo Called with the place on the map that is tapped. */
  constructor(goTo) {
    this.element.onclick = ({ x, y }) => {
      const toCells = this.#sight.getScreenCTM()?.inverse();
      const place = new DOMPoint(x, y).matrixTransform(toCells);
      goTo({ row: place.y + 0.5, column: place.x + 0.5 });
    };
  }

  /** @param {{puzzle: Puzzle, cells: string[], flags?: Record<string, Cell[]>}} scene */
  show({ puzzle, cells, flags = {} }) {
    const picture = thumbnail(cells, { background: undefined, ...puzzle });
    const spots = Object.entries(flags).map(([kind, flagged]) =>
      shape("path", { class: `spot ${kind}`, d: cellsPath(flagged) }),
    );
    picture.append(...spots, this.#sight);
    picture.classList.toggle("blank", ![...cells.join("")].some(isInk));
    this.element.replaceChildren(picture);
  }

  /** @param {Record<"x" | "y" | "width" | "height", number>} sight The part in sight, in cells. */
  frame(sight) {
    for (const [name, value] of Object.entries(sight))
      this.#sight.setAttribute(name, String(Math.max(0, value)));
  }
}
