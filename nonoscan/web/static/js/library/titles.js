// @ts-check
// Typing titles on the tiles, one after another.

/** @import {Shelf} from "./shelf.js" */
import { element } from "../dom.js";
import { retitled } from "./entries.js";
import { amend, complain } from "./slots.js";
import { announce } from "./store.js";

const LONGEST_TITLE = 200;
/** @type {Record<string, number>} Which way each key goes. Shift turns it round. */
const STEPS = { Enter: 1, Tab: 1, ArrowDown: 1, ArrowUp: -1 };

/** One after another, since the same title may be typed again before it has been fetched. */
let renaming = Promise.resolve();

/**
 * Puts a field over a tile's title. Leaving the field keeps what was typed, unless by Esc.
 * @param {Shelf} shelf
 * @param {string | undefined} id
 */
export function typeTitle(shelf, id) {
  const position = () => shelf.shown.findIndex(({ card }) => card.id === id);
  const tile = shelf.shown[position()]?.tile;
  const label = tile?.querySelector("b");
  if (!id || !tile || !label) return;
  const before = label.textContent ?? "";
  const field = element("input", {
    type: "text",
    className: "title",
    ariaLabel: "Title",
    value: before,
    maxLength: LONGEST_TITLE,
    enterKeyHint: "next",
  });
  field.onblur = () => {
    // Going to another window, to look the title up, is no leaving.
    if (document.activeElement === field && field.isConnected && !document.hasFocus()) return;
    field.onblur = null;
    queueMicrotask(() => field.remove());
    const title = field.value.trim();
    if (title === before) return announce({});
    label.textContent = title;
    renaming = renaming.then(() => amend(id, (entry) => retitled(entry, title))).catch(complain);
  };
  field.onkeydown = async (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || !(event.key in STEPS || event.key === "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") field.value = before;
    const step = (STEPS[event.key] ?? 0) * (event.shiftKey ? -1 : 1);
    const next = step ? shelf.shown[position() + step] : undefined;
    if (next) return typeTitle(shelf, next.card.id);
    tile.querySelector("button")?.focus();
    if (step <= 0 || !shelf.hasMore) return;
    await shelf.turn(1);
    typeTitle(shelf, shelf.shown[0]?.card.id);
  };
  tile.append(field);
  const [box, within] = [label.getBoundingClientRect(), tile.getBoundingClientRect()];
  field.style.top = `${box.top + box.height / 2 - within.top}px`;
  field.focus();
  field.select();
}
