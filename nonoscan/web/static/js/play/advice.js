// Hints, which go from where, to how, to the cells; and the check for mistakes.

import { button, byId, element, icon } from "../dom.js";
import { EMPTY, valueAt } from "../grid.js";
import { isInDoubt, isPartial, openDoubts } from "../library/entries.js";
import { Latest, post } from "../server.js";
import { source } from "../source.js";
import { asBlank } from "../unsure.js";
import { say } from "../verdict.js";
import { count, sentence } from "../words.js";
import { withCrosses } from "./aids.js";
import { currentGame, move, note, recordOf } from "./game.js";

const HEADLINES = ["Where to look", "How to go on", "The cells"];
const NEXT_LABELS = ["Show how", "Show the cells"];
const KINDS = {
  deduction: { tone: "info", flag: "hint", apply: "Mark them for me" },
  mistake: { tone: "bad", flag: "mistake", apply: "Clear them", headline: "A mistake" },
  ambiguous: { tone: "warn", flag: "doubt", headline: "Several solutions" },
  solved: { tone: "good", headline: "Solved" },
  none: { tone: "info", headline: "Nothing yet", next: ["Show why", "Show where"] },
};

export class Advice {
  #requests = new Latest();
  #changed;
  #done;
  #position;
  /** The hint that is being told, and the `level` that it has reached, from 0. */
  #hint = null;
  /** What the board shows for it: {lines, flags}. */
  scene = {};

  /**
   * `changed(cells)` is called when there is something new to show, about those cells, and
   * `done(cells)` when the player has closed the advice or had it carried out.
   */
  constructor(changed, done) {
    this.#changed = changed;
    this.#done = done;
  }

  get isHinting() {
    return this.#hint !== null;
  }

  close(cells = []) {
    this.#clear();
    this.#done(cells);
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
    this.hintFor(undefined);
  }

  /** The step in this line, or with none the best anywhere. */
  hintFor(line) {
    const done = (hint) => {
      countHint(hint);
      this.#tell({ ...hint, level: 0 });
    };
    this.#ask("hint", done, { line });
  }

  check() {
    this.#ask("check", ({ mistakes }) => {
      if (mistakes.length === 0) {
        this.#say("good", "No mistakes", "Every mark so far is right.");
        return this.#changed([]);
      }
      this.scene = { flags: { mistake: mistakes } };
      const clear = this.#offer("Clear them", asBlank(mistakes));
      this.#say("bad", count(mistakes.length, "mistake"), "They are ringed on the board.", clear);
      this.#changed(mistakes);
    });
  }

  #ask(route, done, about = {}) {
    this.#clear();
    const obstacle = obstacleTo(route, source.value);
    if (obstacle) this.#say("warn", "No advice yet", obstacle);
    else this.#say("busy", "Thinking…");
    this.#changed([]);
    if (obstacle) return;
    const { id, puzzle } = source.value;
    const doubts = openDoubts(source.value).map(({ line, number }) => ({ line, number }));
    const position = { puzzle, marks: currentGame().marks, doubts, ...about };
    this.#requests.run({
      ask: (signal) =>
        route === "hint" ? askHint(position, signal) : post(route, position, signal),
      done: (answer) => source.value?.id === id && done(answer),
      failed: (error, passing) => {
        const offer = passing ? [button("Try again", () => this.#ask(route, done, about))] : [];
        this.#say("bad", "No advice", sentence(error), ...offer);
        this.#changed([]);
      },
    });
  }

  #tell(hint) {
    const {
      kind,
      texts,
      level,
      lines,
      cells,
      warnings,
      action = "",
      diagram,
    } = (this.#hint = hint);
    const { tone, flag, apply, headline = HEADLINES[level], next = NEXT_LABELS } = KINDS[kind];
    const last = level === texts.length - 1;
    const changes = kind === "mistake" ? asBlank(cells) : cells;
    this.scene = { lines, flags: last && flag ? { [flag]: cells } : undefined };
    // A phone has room for only a few lines, so the instruction comes before its reasons.
    const text = last ? [action, texts[level].replace(action, "")] : [texts[level]];
    const box = this.#say(
      tone,
      headline,
      [...text, ...warnings.map(sentence)].join("\n"),
      ...(last && apply ? [this.#offer(apply, changes)] : []),
    );
    box.classList.toggle("instructs", last && Boolean(action));
    if (last && diagram) box.append(element("pre", {}, diagram));
    byId("hint-label").textContent = last ? "Hint" : next[level];
    this.#changed(cells);
  }

  #offer(label, changes) {
    return button(label, () => {
      move(changes);
      this.close(changes);
    });
  }

  #say(tone, headline, detail, ...buttons) {
    const box = say(element("div"), tone, headline, detail);
    const close = button(icon("cross"), () => this.close(), "quiet close");
    close.ariaLabel = close.title = "Close the advice";
    byId("advice").replaceChildren(box, close, ...buttons);
    return box;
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

/** A hint builds on the crosses that the page adds, but blames only the player's own marks. */
async function askHint(position, signal) {
  const marks = withCrosses(position.puzzle, position.marks);
  const hint = await post("hint", { ...position, marks }, signal);
  return hint.kind === "mistake" && marks !== position.marks
    ? post("hint", position, signal)
    : hint;
}

/** A hint counts if it tells of a cell that none has told of before. */
function countHint({ cells }) {
  const { hints, hinted } = currentGame();
  const all = new Set([...hinted, ...cells.map(({ row, column }) => `${row} ${column}`)]);
  if (all.size > hinted.length && !recordOf().won) note({ hints: hints + 1, hinted: [...all] });
}
