// @ts-check
// A game's own time, which passes only while its board is in sight.
//
// The log's times are on this clock.

import { keepThought, momentOf, thoughtAt } from "../library/clocks.js";

/** The clock is read every second, so a longer gap means that the computer slept. */
const LONGEST_TICK_MS = 5000;

/** @type {{key: string, before: number, since: number} | null} */
let running = null;

/** @param {string} action */
export const timeOf = (action) => Number(action.split("-")[3]);

/** @param {string} key */
function thought(key) {
  if (running?.key !== key) return thoughtAt(key);
  return running.before + Math.min(Math.max(Date.now() - running.since, 0), LONGEST_TICK_MS);
}

/**
 * The time to log for a move that is made now.
 * @param {string} id
 * @param {string[]} log
 */
export const gameTime = (id, log) =>
  log.length ? timeOf(log[log.length - 1]) + thought(momentOf(id, log)) : Date.now();

export function stopClock() {
  if (!running) return;
  keepThought(running.key, thought(running.key));
  running = null;
}

/**
 * Call this every second while the game is shown.
 * @param {string} id
 * @param {string[]} log
 */
export function runClock(id, log) {
  stopClock();
  const key = momentOf(id, log);
  if (log.length && !document.hidden) running = { key, before: thought(key), since: Date.now() };
}

addEventListener("pagehide", stopClock);
document.addEventListener("visibilitychange", stopClock);
