// @ts-check
// Asking the library which entries it has. The answers take in those that wait to be sent.

/** @import {Card, Entry, Puzzle} from "../types.js" */
import { cardOf, needsChecking } from "./entries.js";
import { ask, send } from "./routes.js";
import { flush, storageTrouble, unsaved } from "./store.js";

/** @typedef {{deleted?: boolean, to_check?: boolean, search?: string}} Filter */

/**
 * @typedef {object} Page
 * @property {Card[]} cards The last changed first.
 * @property {number} matching On all pages. The other counts are of the whole library.
 * @property {number} kept
 * @property {number} deleted
 * @property {number} to_check
 * @property {boolean} [unreachable] It has only what waits to be sent.
 */

const NO_PAGE = { cards: [], matching: 0, kept: 0, deleted: 0, to_check: 0, unreachable: true };

/** Lets the server have this tab's changes before it is asked, unless it is refusing them. */
const caughtUp = () => storageTrouble() || flush();

/** @param {Filter} filter */
function unsentCards({ deleted = false, to_check: toCheck, search = "" }) {
  const latest = new Map(
    unsaved()
      .toReversed()
      .map((entry) => [entry.id, cardOf(entry)]),
  );
  return [...latest.values()]
    .reverse()
    .filter((card) => card.deleted === deleted && (!toCheck || needsChecking(card)))
    .filter(({ title }) => title.toLowerCase().includes(search.toLowerCase()));
}

/** @param {string} id */
export const isUnsent = (id) => unsaved().some((entry) => entry.id === id);

/**
 * @param {Filter} filter
 * @param {number} offset
 * @param {number} limit
 * @returns {Promise<Page>}
 */
export async function pageOf(filter, offset, limit) {
  await caughtUp();
  const page = await ask("cards", { ...filter, offset, limit }).catch(() => NO_PAGE);
  if (!storageTrouble()) return { ...page, cards: page.cards.map(cardOf) };
  const stored = page.cards.filter((/** @type {Entry} */ { id }) => !isUnsent(id)).map(cardOf);
  const cards = [...(offset ? [] : unsentCards(filter)), ...stored];
  const kept = Math.max(page.kept, filter.deleted ? 0 : cards.length);
  const deleted = Math.max(page.deleted, unsentCards({ deleted: true }).length);
  return { ...page, cards, kept, deleted };
}

/**
 * @param {Filter} filter
 * @returns {Promise<string[]>} Those of all pages.
 */
export async function idsOf(filter) {
  await caughtUp();
  const { ids } = await ask("ids", filter);
  return [...new Set([...unsentCards(filter).map(({ id }) => id), ...ids])];
}

/**
 * The puzzles with these clues, the last changed first. None, if the library can't be reached.
 * @param {Puzzle} puzzle
 * @returns {Promise<Entry[]>} Without their undo steps and logs.
 */
export async function alike(puzzle) {
  await caughtUp();
  return (await send("POST", "alike", { puzzle }).catch(() => NO_PAGE)).cards;
}
