// Hints, which go from where, to how, to the cells; and the check for mistakes.

import { button, byId, element } from "../dom.js";
import { EMPTY, valueAt } from "../grid.js";
import { isInDoubt, isPartial, openDoubts } from "../library/entries.js";
import { Latest, post } from "../server.js";
import { source } from "../source.js";
import { say } from "../verdict.js";
import { count, sentence } from "../words.js";
import { currentGame, game, move } from "./game.js";

const HEADLINES = ["Where to look", "How to go on", "The cells"];
const NEXT_LABELS = ["Show how", "Show the cells"];
const KINDS = {
  deduction: { tone: "info", flag: "hint", apply: "Mark them for me" },
  mistake: { tone: "bad", flag: "mistake", apply: "Clear them", headline: "A mistake" },
  ambiguous: { tone: "warn", flag: "doubt", headline: "Several solutions" },
  solved: { tone: "good", headline: "Solved" },
};

export class Advice {
  #requests = new Latest();
  #changed;
  #position;
  /** The hint that is being told, and the `level` that it has reached, from 0. */
  #hint = null;
  /** What the board shows for it: {lines, flags}. */
  scene = {};

  /** `changed(cells)` is called when there is something new to show, about those cells. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Drops advice that the board has outgrown. A hint's cells stay lit until all are marked. */
  follow(puzzle, marks) {
    const clues = JSON.stringify([source.value.id, puzzle, isInDoubt(source.value)]);
    const position = { clues, marks: marks.join() };
    const [before, hint] = [this.#position, this.#hint];
    this.#position = position;
    if (position.clues === before?.clues && position.marks === before.marks) return;
    const onTrack = (cell) => [EMPTY, cell.value].includes(valueAt(marks, cell));
    const left = hint?.cells.filter((cell) => valueAt(marks, cell) === EMPTY) ?? [];
    const told = position.clues === before?.clues && hint?.kind === "deduction" && this.scene.flags;
    if (told && left.length && hint.cells.every(onTrack)) this.scene.flags = { hint: left };
    else this.#clear();
  }

  hint() {
    if (this.#hint && this.#hint.level < this.#hint.texts.length - 1) {
      return this.#tell({ ...this.#hint, level: this.#hint.level + 1 });
    }
    this.#ask("hint", (hint) => {
      game.set({ ...currentGame(), hints: currentGame().hints + 1 });
      this.#tell({ ...hint, level: 0 });
    });
  }

  check() {
    this.#ask("check", ({ mistakes }) => {
      if (mistakes.length === 0) {
        this.#say("good", "No mistakes", "Every mark so far is right.");
        return this.#changed([]);
      }
      this.scene = { flags: { mistake: mistakes } };
      const clear = button("Clear them", () => move(cleared(mistakes)));
      this.#say("bad", count(mistakes.length, "mistake"), "They are ringed on the board.", clear);
      this.#changed(mistakes);
    });
  }

  #ask(route, done) {
    this.#clear();
    const obstacle = obstacleTo(route, source.value);
    if (obstacle) this.#say("warn", "No advice yet", obstacle);
    else this.#say("busy", "Thinking…");
    this.#changed([]);
    if (obstacle) return;
    const { id, puzzle } = source.value;
    const doubts = openDoubts(source.value).map(({ line, number }) => ({ line, number }));
    const position = { puzzle, marks: currentGame().marks, doubts };
    this.#requests.run({
      ask: (signal) => post(route, position, signal),
      done: (answer) => source.value?.id === id && done(answer),
      failed: (error, passing) => {
        const offer = passing ? [button("Try again", () => this.#ask(route, done))] : [];
        this.#say("bad", "No advice", sentence(error), ...offer);
        this.#changed([]);
      },
    });
  }

  #tell(hint) {
    const { kind, texts, level, lines, cells, warnings } = (this.#hint = hint);
    const { tone, flag, apply, headline = HEADLINES[level] } = KINDS[kind];
    const last = level === texts.length - 1;
    const changes = kind === "mistake" ? cleared(cells) : cells;
    this.scene = { lines, flags: last && flag ? { [flag]: cells } : undefined };
    this.#say(
      tone,
      headline,
      [texts[level], ...warnings.map(sentence)].join("\n"),
      ...(last && apply ? [button(apply, () => move(changes))] : []),
    );
    byId("hint-label").textContent = last ? "Hint" : NEXT_LABELS[level];
    this.#changed(cells);
  }

  #say(tone, headline, detail, ...buttons) {
    const box = say(element("div"), tone, headline, detail);
    byId("advice").replaceChildren(box, ...buttons);
  }

  #clear() {
    this.#requests.cancel();
    this.#hint = null;
    this.scene = {};
    byId("advice").replaceChildren();
    byId("hint-label").textContent = "Hint";
  }
}

/** A misread clue must not be held against the player. A hint can go round the doubted lines. */
function obstacleTo(route, read) {
  if (isPartial(read)) return "Part of the puzzle is out of sight in the picture.";
  if (!isInDoubt(read) || (route === "hint" && openDoubts(read).length)) return "";
  return "A clue may have been misread, and then a right mark would look wrong.";
}

const cleared = (cells) => cells.map((cell) => ({ ...cell, value: EMPTY }));
