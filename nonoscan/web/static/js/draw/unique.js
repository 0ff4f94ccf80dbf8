// @ts-check
// Giving a drawing one solution: by the maker's changes, or by one that the user picks.

/** @import {Cell, Mark, Picture, Puzzle} from "../types.js" */
import { button } from "../dom.js";
import { find, part } from "../elements.js";
import { FILLED, isInk, sameCell, valueAt } from "../grid.js";
import { tint } from "../inks.js";
import { showNotices } from "../notices.js";
import { Latest, post } from "../server.js";
import { tell, warn } from "../toast.js";
import { count } from "../words.js";
import { drawnPuzzle, openPicture, redraw, revealedIn } from "./drawing.js";
import { withoutTouching } from "./touches.js";

const SEARCH_SECONDS = 10;
/** The board shows them all. The list has the least visible. */
const MOST_LISTED = 12;

/**
 * @typedef {object} State
 * @property {Picture} [picture] The one that the rest is about.
 * @property {string} [busy] What the server is doing.
 * @property {Cell[]} [edits] What was changed to get it.
 * @property {Mark[]} [offers] Single changes to pick from.
 */

export class Uniqueness {
  #requests = new Latest();
  #changed;
  /** @type {State} */
  state = {};

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    part("draw-unique").onclick = () => this.#make();
    part("draw-offer").onclick = () => this.#search();
  }

  /** Drops what was about an earlier picture. */
  follow() {
    if (this.state.picture === openPicture()) return;
    this.#requests.cancel();
    this.#take({}, []);
  }

  /** @param {Cell} cell */
  offerAt(cell) {
    return this.state.offers?.find((offer) => sameCell(offer, cell));
  }

  /** @param {Mark} offer */
  accept(offer) {
    redraw(withoutTouching(openPicture(), [offer]));
    this.#show({ edits: [offer] });
  }

  #make() {
    const unique = find("draw-method", HTMLSelectElement).value;
    /** @param {{puzzle: Puzzle, edits: Cell[], notes: string[]}} made */
    const done = ({ puzzle, edits, notes }) => {
      const [before, revealed] = [openPicture(), revealedIn(puzzle.givens)];
      const marks = edits.map((cell) => lettered({ ...cell, value: valueAt(puzzle.goal, cell) }));
      redraw({ ...withoutTouching(before, marks), revealed });
      const more = revealed.length - before.revealed.length;
      const did = edits.length
        ? `Changed ${count(edits.length, "cell")}`
        : `Revealed ${count(more, "cell")}`;
      tell(`${did}, shown in green.`);
      this.#show({ edits }, notes);
    };
    this.#ask("Making it unique…", "make", { unique }, done);
  }

  #search() {
    /** @param {{changes: Mark[], complete: boolean}} found */
    const done = ({ changes, complete }) => {
      const offers = changes.map(lettered);
      const found = offers.length
        ? `${count(offers.length, "change")} would each leave one solution. Pick a dot on the board, or one below`
        : `No single change ${complete ? "leaves" : "was found that leaves"} one solution. Make unique changes several`;
      this.#show({ offers }, [found, ...(complete ? [] : ["Time ran out before all were tried"])]);
    };
    this.#ask("Trying single changes…", `changes?timeout=${SEARCH_SECONDS}`, {}, done);
  }

  /**
   * @param {string} busy
   * @param {string} route
   * @param {object} fields
   * @param {(answer: any) => void} done
   */
  #ask(busy, route, fields, done) {
    const request = { puzzle: drawnPuzzle(), ...fields };
    this.#show({ busy });
    this.#requests.run({
      ask: (/** @type {AbortSignal} */ signal) => post(route, request, signal),
      done,
      failed: (/** @type {string} */ error, /** @type {boolean} */ passing) => {
        warn(error, passing && (() => this.#ask(busy, route, fields, done)));
        this.#show({});
      },
    });
  }

  /**
   * @param {State} state
   * @param {string[]} notes
   */
  #show(state, notes = []) {
    this.#take(state, notes);
    this.#changed();
  }

  /**
   * @param {State} state
   * @param {string[]} notes
   */
  #take(state, notes) {
    const picture = openPicture();
    this.state = { ...state, picture };
    showNotices(part("draw-notes"), notes, state.offers ? "info" : "warn");
    const inColor = Object.keys(drawnPuzzle().colors).length > 0;
    const choices = (state.offers ?? []).slice(0, MOST_LISTED).map((offer) => {
      const label = `${isInk(offer.value) ? "Paint" : "Erase"} row ${offer.row}, column ${offer.column}`;
      const choice = button(label, () => this.accept(offer));
      return tint(choice, inColor && picture.colors[offer.value]);
    });
    part("draw-offers").replaceChildren(...choices);
  }
}

/**
 * A black-and-white puzzle has no letter for its ink, but a picture has.
 * @param {Mark} mark
 */
const lettered = (mark) =>
  mark.value === FILLED
    ? { ...mark, value: [...openPicture().grid.join("")].find(isInk) ?? "a" }
    : mark;
