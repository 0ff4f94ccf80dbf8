// The solver's verdict on a puzzle that may change at any moment, and the box that shows it.

import { button, element } from "./dom.js";
import { Latest, post } from "./server.js";
import { count, sentence } from "./words.js";

/** Long enough to let a word be typed, and short enough to seem instant. */
const PAUSE_MS = 120;
const LIVE_SECONDS = 10;
const AGAIN = "Try again";

export class Judge {
  #requests = new Latest();
  #changed;
  #asked;
  /** The answer of /api/solve, with `difficulty` once that is known; or {error, again}; or null. */
  outcome = null;

  constructor(changed) {
    this.#changed = changed;
  }

  /** Asks about the puzzle, unless its clues are the ones last asked about. */
  consider(puzzle) {
    const asked = JSON.stringify([puzzle.rows, puzzle.columns, puzzle.givens]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.solve(puzzle, LIVE_SECONDS);
  }

  solve(puzzle, seconds) {
    this.outcome = null;
    this.#requests.run({
      delay: PAUSE_MS,
      ask: (signal) => post(`solve?timeout=${seconds}`, { puzzle }, signal),
      done: (outcome) => {
        this.#take(outcome);
        if (outcome.verdict === "unique") this.#grade(puzzle, seconds);
      },
      failed: (error, passing) => {
        const again = () => {
          this.solve(puzzle, seconds);
          this.#changed();
        };
        this.#take({ error, again: passing && again });
      },
    });
  }

  #grade(puzzle, seconds) {
    this.#requests.run({
      ask: (signal) => post(`grade?timeout=${seconds}`, { puzzle }, signal),
      done: (difficulty) => this.#take({ ...this.outcome, difficulty }),
      failed: () => this.#take({ ...this.outcome, difficulty: { level: "unknown" } }),
    });
  }

  #take(outcome) {
    this.outcome = outcome;
    this.#changed();
  }
}

/** Fills a .verdict box. `tone` is good, warn, bad, info or busy. `again` makes a button. */
export function say(box, tone, headline, detail = "", again = undefined) {
  const paragraphs = detail.split("\n").filter(Boolean);
  // A screen reader speaks each change, so the same words are not written twice.
  if (box.textContent === headline + paragraphs.join("") + (again ? AGAIN : "")) return box;
  box.className = `verdict ${tone}`;
  box.replaceChildren(
    element("b", {}, headline),
    ...paragraphs.map((text) => element("p", {}, text)),
    ...(again ? [button(AGAIN, again)] : []),
  );
  return box;
}

export function showVerdict(box, outcome) {
  if (!outcome) return say(box, "busy", "Solving…");
  if (outcome.error) return say(box, "bad", "Not checked", sentence(outcome.error), outcome.again);
  const { verdict, differing, reason, difficulty } = outcome;
  if (verdict === "unique") return say(box, "good", "One solution", difficultyText(difficulty));
  if (verdict === "none") return say(box, "bad", "No solution", sentence(reason));
  if (verdict === "timeout") return say(box, "warn", "Not settled in time", "This is a hard one.");
  const detail = `Two of them differ in ${count(differing.length, "cell")}.`;
  return say(box, "warn", "Several solutions", detail);
}

function difficultyText(difficulty) {
  if (difficulty === undefined) return "Finding its difficulty…";
  if (difficulty.level === "unknown") return "Its difficulty couldn't be found in time.";
  const { level, technique, bottlenecks, steps, complete } = difficulty;
  const narrow = bottlenecks ? `, with ${count(bottlenecks, "bottleneck")}` : "";
  const hardest = technique ? ` The hardest step is “${technique}”${narrow}.` : "";
  return `Difficulty: ${level}.${hardest} It takes ${complete ? "" : "at least "}${count(steps, "step")}.`;
}
