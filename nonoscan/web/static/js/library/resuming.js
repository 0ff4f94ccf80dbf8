// @ts-check
// Going on with something that the library has.

/** @import {Card} from "../types.js" */
import { find, part } from "../elements.js";
import { go } from "../tabs.js";
import { cardOf, needsChecking } from "./entries.js";
import { complain, slots } from "./slots.js";
import { load } from "./store.js";
import { tileOf } from "./tile.js";

const dialog = find("kept-dialog", HTMLDialogElement);

/**
 * Opens an entry in the view where its work goes on.
 * @param {Pick<Card, "id" | "kind">} card
 */
export async function openKept({ id, kind }) {
  const address = location.hash;
  const entry = await load(id).catch(complain);
  if (!entry || location.hash !== address) return;
  slots[kind].open(entry);
  const puzzle = entry.source?.puzzle;
  const unfinished =
    needsChecking(cardOf(entry)) || !puzzle?.rows.flat().length || !puzzle.columns.flat().length;
  go(kind === "drawing" ? "draw" : unfinished ? "read" : "play");
}

/**
 * Asks whether to go on with a puzzle that is there, or to start another game of it.
 * @param {Card} card
 * @param {{goOn: () => unknown, another: () => unknown, note?: string}} choices
 */
export function offerKept(card, { goOn, another, note = "" }) {
  part("kept-tile").replaceChildren(tileOf(card, { actions: [] }));
  Object.assign(part("kept-note"), { textContent: note, hidden: !note });
  for (const [id, act] of Object.entries({ "kept-go-on": goOn, "kept-another": another })) {
    part(id).onclick = () => {
      dialog.close();
      act();
    };
  }
  dialog.showModal();
}
