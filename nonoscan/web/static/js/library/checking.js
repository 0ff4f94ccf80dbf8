// @ts-check
// Stepping through the readings that are to be checked.

import { part } from "../elements.js";
import { go } from "../tabs.js";
import { count } from "../words.js";
import { idsOf } from "./finding.js";
import { openKept } from "./resuming.js";
import { complain } from "./slots.js";

/** @type {string[]} The one that is open, and those still to come. Corrections reorder the list. */
let round = [];

function showRound() {
  const left = round.length - 1;
  part("checking").hidden = round.length === 0;
  part("checking-text").textContent = left
    ? `Check this reading against its picture. ${count(left, "more reading")} to check.`
    : "Check this reading against its picture. It is the last one.";
  part("checking-next").textContent = left ? "Next" : "Done";
}

/** @param {string[]} ids */
async function openFirst(ids) {
  if (ids.length) await openKept({ id: ids[0], kind: "puzzle" });
  else go("library");
  round = ids;
  showRound();
}

/**
 * @param {string} first
 * @param {string} search
 */
export async function startChecking(first, search) {
  const ids = await idsOf({ to_check: true, search });
  const at = Math.max(ids.indexOf(first), 0);
  await openFirst([...ids.slice(at), ...ids.slice(0, at)]);
}

export function stopChecking() {
  round = [];
  showRound();
}

/** What was dealt with elsewhere meanwhile is passed over. */
async function next() {
  const open = new Set(await idsOf({ to_check: true }));
  await openFirst(round.slice(1).filter((id) => open.has(id)));
}

part("checking-next").onclick = () => next().catch(complain);
part("checking-stop").onclick = stopChecking;
