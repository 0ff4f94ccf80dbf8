// Undo and redo, as plain data that can be saved: {past, future}, each a list of steps.

import { byId, isTyping } from "./dom.js";
import { dialogIsOpen } from "./elements.js";

/** Enough for a long game, and small enough to store at every move. */
const MOST_STEPS = 2000;

export const NO_HISTORY = { past: [], future: [] };

export const remember = ({ past }, step, most = MOST_STEPS) => ({
  past: [...past, step].slice(-most),
  future: [],
});

/** Goes "back" or "forward". `swap(step)` applies a step, and returns the one that reverses it. */
export function travel(history, direction, swap) {
  const [from, to] = direction === "back" ? ["past", "future"] : ["future", "past"];
  if (history[from].length === 0) return history;
  return { [from]: history[from].slice(0, -1), [to]: [...history[to], swap(history[from].at(-1))] };
}

/** Wires a view's undo and redo buttons and their keys. Returns a function that updates them. */
export function historyControls(view, go) {
  const [undo, redo] = [byId(`${view}-undo`), byId(`${view}-redo`)];
  undo.onclick = () => go("back");
  redo.onclick = () => go("forward");
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const wanted = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (!wanted || byId(view).hidden || isTyping(event) || dialogIsOpen()) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo).click();
  });
  return ({ past, future }) => {
    undo.disabled = past.length === 0;
    redo.disabled = future.length === 0;
  };
}
