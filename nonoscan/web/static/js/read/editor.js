// The clue editor: a field for every line, the size, the title and the colours.

import { clueText, hasColors } from "../clues.js";
import { button, byId, element } from "../dom.js";
import { linesOf, sameLine } from "../grid.js";
import { historyControls } from "../history.js";
import { sizeFields } from "../size.js";
import { source, suspicion } from "../source.js";
import { cropOf, showAlternatives } from "./closeup.js";
import { addColor, changePuzzle, dropColors, resize, setTitle, stepThrough } from "./edits.js";
import { Entry } from "./entry.js";
import { pasteClues } from "./pasting.js";

const TONES = { doubtful: "warn", repaired: "good" };
/** What fits in a field while rows and columns stand side by side. */
const HALF_WIDTH_CHARACTERS = 15;
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

export class Editor {
  #entries = [];
  #built;
  #picture;
  #changed;
  #closeup = element("div", { className: "closeup" });
  #alternatives;
  #showSize = sizeFields("editor", resize);
  #showHistory = historyControls("read", stepThrough);
  /** The line whose field last had the focus. */
  current = null;

  constructor(changed) {
    this.#changed = changed;
    byId("editor-title").oninput = ({ target }) => setTitle(target.value);
    byId("editor-signs").onchange = () => changed();
  }

  show(picture, conflict) {
    const { puzzle, history } = source.value;
    this.#picture = picture;
    this.#fit();
    for (const entry of this.#entries) {
      const conflicts = conflict.some((line) => sameLine(line, entry.line));
      entry.show(conflicts ? "bad" : TONES[suspicion(entry.line)]);
    }
    if (this.current) showAlternatives(this.#alternatives, picture, this.current);
    if (byId("editor-title").value !== (puzzle.title ?? ""))
      byId("editor-title").value = puzzle.title ?? "";
    this.#showSize(puzzle);
    this.#showHistory(history);
    showLegend(puzzle);
    byId("editor-parting").hidden = hasColors(puzzle);
  }

  focus(line) {
    this.#entryOf(line)?.input.focus();
  }

  #entryOf(line) {
    return this.#entries.find((entry) => sameLine(entry.line, line));
  }

  /** Makes the fields afresh for another puzzle or another size. */
  #fit() {
    const { id, puzzle } = source.value;
    const key = `${id} ${this.#picture.id} ${puzzle.width} ${puzzle.height}`;
    if (this.#built !== key) this.#build(puzzle);
    this.#built = key;
  }

  #build(puzzle) {
    this.current = null;
    this.#entries = linesOf(puzzle).map((line, index) => {
      const entry = new Entry(line);
      entry.element.prepend(element("span", { ariaHidden: true }, line.number));
      entry.input.onfocus = () => this.#lookAt(entry);
      entry.input.onkeydown = (event) => this.#step(event, index);
      entry.input.onpaste = (event) => this.#pasteLines(event, line);
      return entry;
    });
    const longest = Math.max(
      ...[...puzzle.rows, ...puzzle.columns].map((clue) => clueText(clue).length),
    );
    byId("editor-sides").classList.toggle("long", longest > HALF_WIDTH_CHARACTERS);
    const fields = this.#entries.map((entry) => entry.element);
    byId("editor-rows").replaceChildren(...fields.slice(0, puzzle.height));
    byId("editor-columns").replaceChildren(...fields.slice(puzzle.height));
  }

  #lookAt({ line, element: field }) {
    if (line === this.current) return;
    this.current = line;
    this.#alternatives = element("div", { className: "alternatives" });
    const crop = cropOf(this.#picture, line);
    this.#closeup.replaceChildren(...crop, this.#alternatives);
    this.#closeup.hidden = crop.length === 0;
    field.after(this.#closeup);
    this.#changed();
  }

  #step(event, index) {
    const next = this.#entries[index + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    next.input.focus();
    next.input.select();
  }

  /** Several lines of text fill this field and those after it. */
  #pasteLines(event, first) {
    const lines = event.clipboardData.getData("text/plain").trim().split(/\r?\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    pasteClues(lines, first, (line, text) => {
      this.#fit();
      this.#entryOf(line).take(text);
    });
    this.#changed();
  }
}

function showLegend(puzzle) {
  const legend = byId("editor-colors");
  // Rebuilding would close a colour picker that is open.
  if (legend.dataset.shown === JSON.stringify(puzzle.colors)) return;
  legend.dataset.shown = JSON.stringify(puzzle.colors);
  const picker = ([letter, value]) => {
    const onchange = ({ target }) =>
      changePuzzle({ colors: { ...source.value.puzzle.colors, [letter]: target.value } });
    return element("label", {}, letter, element("input", { type: "color", value, onchange }));
  };
  legend.replaceChildren(
    ...Object.entries(puzzle.colors).map(picker),
    button(hasColors(puzzle) ? "Add a colour" : "Use colours", addColor, "quiet"),
    ...(hasColors(puzzle) ? [button("Black and white", dropColors, "quiet")] : []),
  );
}
