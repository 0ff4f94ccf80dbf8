// @ts-check
// The time that has passed in a game since its last move.
//
// It is kept apart from the entry, so that merely looking at a board makes no new version of it.

import { Saved } from "../saved.js";

const GAMES_KEPT = 50;

/** A list of [moment, milliseconds]. */
const thinking = new Saved("clocks", []);

/** @returns {[string, number][]} */
const kept = () => thinking.value;

/**
 * Names a game as it stands between two moves.
 * @param {string} id The source's.
 * @param {string[]} log
 */
export const momentOf = (id, log) => `${id} ${log.length} ${log.at(-1)}`;

/** @param {string} moment */
export const thoughtAt = (moment) => new Map(kept()).get(moment) ?? 0;

/**
 * @param {string} moment
 * @param {number} milliseconds
 */
export function keepThought(moment, milliseconds) {
  if (milliseconds <= thoughtAt(moment)) return;
  const game = moment.slice(0, moment.indexOf(" ") + 1);
  const others = kept().filter(([other]) => !other.startsWith(game));
  thinking.set([...others.slice(-GAMES_KEPT), [moment, milliseconds]]);
}
