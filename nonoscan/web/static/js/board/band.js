// The clues along one side of a board.

import { clueText, inkOf, numberOf, printed } from "../clues.js";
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
  #clues = [];
  #clipped = false;
  /** How far the band reaches from the field, in ems. */
  depth = 0;

  constructor(line) {
    this.#line = line;
    this.element = element("div", { className: `band ${line}s` });
  }

  /**
   * `finished(line)` and `ticked(line)` say, run by run, which numbers to dim and to strike out.
   * `lines` are picked out, and those that are `broken` can't be completed.
   */
  show(clues, { colors, finished, ticked, lines = [], broken = [] }) {
    const strips = this.element.children;
    this.#clues = clues.map((clue) => clue ?? []);
    while (strips.length > clues.length) this.element.lastChild.remove();
    while (strips.length < clues.length) this.element.append(element("div"));
    this.#shown = clues.map((clue, index) => {
      const line = { line: this.#line, number: index + 1 };
      const done = finished?.(line) ?? [];
      const ticks = ticked?.(line) ?? [];
      const key = `${clueText(clue)} ${done} ${ticks} ${Object.values(colors)}`;
      if (key !== this.#shown[index]) {
        const made = this.#numbers(clue, colors, done);
        ticks.forEach((tick, at) => made[at].classList.toggle("ticked", tick));
        strips[index].replaceChildren(...made);
      }
      const isAmong = (some) => some.some((other) => sameLine(other, line));
      strips[index].classList.toggle("picked", isAmong(lines));
      strips[index].classList.toggle("broken", isAmong(broken));
      return key;
    });
    this.depth = MARGIN + Math.max(...clues.map((clue) => this.#room(clue)));
  }

  point(number) {
    this.element.querySelector(".pointed")?.classList.remove("pointed");
    this.element.children[number - 1]?.classList.add("pointed");
  }

  /** With only `ems` of the band in sight, a longer clue shows whole numbers after a sign. */
  clip(ems) {
    const clipped = ems < this.depth - MARGIN / 2;
    if (!clipped && !this.#clipped) return;
    this.#clipped = clipped;
    this.#clues.forEach((clue, index) => {
      let [first, left] = [clue.length, ems - MARGIN / 2];
      while (first > 0 && (left -= this.#room([clue[first - 1]])) >= 0) first -= 1;
      [...this.element.children[index].children].forEach((number, at) => {
        number.classList.toggle("cut", first > 0 && at <= first);
        number.classList.toggle("sign", first > 0 && at === Math.min(first, clue.length - 1));
      });
    });
  }

  #room(clue) {
    const room = (run) =>
      this.#line === "row" ? GAP + DIGIT * numberOf(run).length : STACKED;
    return printed(clue).reduce((sum, run) => sum + room(run), 0);
  }

  /** Each takes just the room that is reckoned for it, whatever the font. */
  #numbers(clue, colors, done) {
    const made = numbers(clue, colors, done);
    made.forEach((number, at) => (number.style.flexBasis = `${this.#room([printed(clue)[at]])}em`));
    return made;
  }
}

function numbers(clue, colors, done) {
  if (!clue?.length) return [element("span", { className: clue ? "done" : "" }, clueText(clue))];
  return clue.map((run, index) =>
    tint(
      element("span", { className: done[index] ? "done" : "" }, numberOf(run)),
      colors[inkOf(run)],
    ),
  );
}
