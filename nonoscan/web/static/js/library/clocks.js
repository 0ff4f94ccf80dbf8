// @ts-check
// The time that has passed in a game since its last move.
//
// It is kept apart from the entry, so that merely looking at a board makes no new version of it.
// The browser has the times of its last games at hand, and the library has them all.

import { Saved } from "../saved.js";
import { send } from "./routes.js";

const GAMES_KEPT = 50;

/** A list of [moment, milliseconds]. */
const thinking = new Saved("clocks", []);

/** @returns {[string, number][]} */
const kept = () => thinking.value;

/** What the library may not have. A tab can close with no time to send, so at first that is all. */
const unsent = new Map(kept());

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
  unsent.set(moment, milliseconds);
  if (document.hidden) post([[moment, milliseconds]]).catch(() => {});
}

/** @param {[string, number][]} clocks */
const post = (clocks) => send("POST", "clocks", { clocks }, { keepalive: document.hidden });

/** The library takes a time only for a game's last move, so send the moves first. */
export async function sendClocks() {
  const clocks = [...unsent];
  if (clocks.length) await post(clocks);
  for (const [moment, sent] of clocks) if (unsent.get(moment) === sent) unsent.delete(moment);
}
