// @ts-check
// A game's own time, which passes only while its board is in sight.
//
// The log's times are on this clock. What has passed since the last move is kept apart from the
// game, so that merely looking at a board changes nothing in the library.

import { Saved } from "../saved.js";

/** The clock is read every second, so a longer gap means that the computer slept. */
const LONGEST_TICK_MS = 5000;
const GAMES_KEPT = 50;

/** A list of [game and last action, milliseconds since]. */
const thinking = new Saved("clocks", []);
/** @type {{id: string, key: string, before: number, since: number} | null} */
let running = null;

/** @param {string} action */
export const timeOf = (action) => Number(action.split("-")[3]);

/** @type {(id: string, log: string[]) => string} */
const keyOf = (id, log) => `${id} ${log.length} ${log.at(-1)}`;

/** @returns {[string, number][]} */
const kept = () => thinking.value;

/** @param {string} key */
function thought(key) {
  if (running?.key !== key) return new Map(kept()).get(key) ?? 0;
  return running.before + Math.min(Math.max(Date.now() - running.since, 0), LONGEST_TICK_MS);
}

/**
 * The time to log for a move that is made now.
 * @param {string} id
 * @param {string[]} log
 */
export const gameTime = (id, log) =>
  log.length ? timeOf(log[log.length - 1]) + thought(keyOf(id, log)) : Date.now();

export function stopClock() {
  if (!running) return;
  const { id, key } = running;
  const others = kept().filter(([other]) => !other.startsWith(`${id} `));
  thinking.set([...others.slice(-GAMES_KEPT), [key, thought(key)]]);
  running = null;
}

/**
 * Call this every second while the game is shown.
 * @param {string} id
 * @param {string[]} log
 */
export function runClock(id, log) {
  stopClock();
  const key = keyOf(id, log);
  if (log.length && !document.hidden)
    running = { id, key, before: thought(key), since: Date.now() };
}

addEventListener("pagehide", stopClock);
document.addEventListener("visibilitychange", stopClock);
