// A field in which one line's clue is typed.

import { clueAt, clueText, hasColors, inksOf, isKnown, parseClue, span } from "../clues.js";
import { byId, element } from "../dom.js";
import { source } from "../source.js";
import { lineName } from "../words.js";
import { setClue } from "./edits.js";

export class Entry {
  #complaint = element("small");
  #unparsed = "";
  #shown;
  #tone = "";

  constructor(line, label) {
    this.line = line;
    this.input = element("input", {
      type: "text",
      ariaLabel: label ?? lineName(line),
      placeholder: "0",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      enterKeyHint: "next",
      oninput: () => this.take(this.input.value),
    });
    this.element = element("div", { className: "entry" }, this.input, this.#complaint);
  }

  /** Makes the text the line's clue, if it is one. Otherwise it stays, with the reason under it. */
  take(text) {
    if (this.input.value !== text) this.input.value = text;
    try {
      const clue = parseClue(text, inksOf(source.value.puzzle));
      this.#unparsed = "";
      setClue(this.line, clue, { typed: true });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.#unparsed = error.message;
      this.#complain();
    }
  }

  show(tone = "") {
    const clue = clueAt(source.value.puzzle, this.line);
    // A phone's decimal keyboard has a comma or a point, to part the numbers, and no more.
    const needsMore = hasColors(source.value.puzzle) || byId("editor-signs").checked;
    this.input.inputMode = needsMore || !isKnown(clue) ? "text" : "decimal";
    const changed = clueText(clue) !== this.#shown;
    // What is being typed keeps its own spelling, as long as it means the line's clue.
    if (changed && !this.#means(clue)) {
      this.input.value = clue?.length === 0 ? "" : clueText(clue);
      this.#unparsed = "";
    }
    this.#shown = clueText(clue);
    this.#tone = tone;
    this.#complain();
  }

  #means(clue) {
    try {
      return clueText(parseClue(this.input.value, inksOf(source.value.puzzle))) === clueText(clue);
    } catch {
      return false;
    }
  }

  #complain() {
    const { puzzle } = source.value;
    const needed = span(clueAt(puzzle, this.line));
    const room = this.line.line === "row" ? puzzle.width : puzzle.height;
    const misfit = needed > room ? `Needs ${needed} cells; the ${this.line.line} has ${room}.` : "";
    const complaint = this.#unparsed || misfit;
    if (complaint !== this.#complaint.textContent) this.#complaint.textContent = complaint;
    this.input.ariaInvalid = Boolean(complaint);
    this.input.className = complaint ? "bad" : this.#tone;
  }
}
