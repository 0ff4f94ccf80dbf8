// The clues along one side of a board.

import { clueText, inkOf, lengthOf } from "../clues.js";
import { element } from "../dom.js";
import { sameLine } from "../grid.js";
import { tint } from "../inks.js";

/** The room that numbers take, in ems. It matches the .band rules in board.css. */
const DIGIT = 0.64;
const GAP = 0.56;
const STACKED = 1.3;
const MARGIN = 0.6;

export class Band {
  #line;
  #shown = [];
  /** How far the band reaches from the field, in ems. */
  depth = 0;

  constructor(line) {
    this.#line = line;
    this.element = element("div", { className: `band ${line}s` });
  }

  /** `finished(line)` says, run by run, which numbers to dim. `lines` are picked out. */
  show(clues, { colors, finished, lines = [] }) {
    const strips = this.element.children;
    while (strips.length > clues.length) this.element.lastChild.remove();
    while (strips.length < clues.length) this.element.append(element("div"));
    this.#shown = clues.map((clue, index) => {
      const line = { line: this.#line, number: index + 1 };
      const done = finished?.(line) ?? [];
      const key = `${clueText(clue)} ${done} ${Object.values(colors)}`;
      if (key !== this.#shown[index]) strips[index].replaceChildren(...numbers(clue, colors, done));
      strips[index].classList.toggle(
        "picked",
        lines.some((picked) => sameLine(picked, line)),
      );
      return key;
    });
    this.depth = MARGIN + Math.max(...clues.map((clue) => this.#room(clue)));
  }

  point(number) {
    this.element.querySelector(".pointed")?.classList.remove("pointed");
    this.element.children[number - 1]?.classList.add("pointed");
  }

  #room(clue) {
    const room = (run) =>
      this.#line === "row" ? GAP + DIGIT * String(lengthOf(run)).length : STACKED;
    return (clue.length ? clue : [0]).reduce((sum, run) => sum + room(run), 0);
  }
}

function numbers(clue, colors, done) {
  if (clue.length === 0) return [element("span", { className: "done" }, "0")];
  return clue.map((run, index) =>
    tint(
      element("span", { className: done[index] ? "done" : "" }, lengthOf(run)),
      colors[inkOf(run)],
    ),
  );
}
