// @ts-check
// What all dialogs do, and the list of keys.

import { isTyping } from "./dom.js";
import { dialogIsOpen, find, part } from "./elements.js";

const DOUBLE_CLICK_MS = 600;
const DOUBLE_CLICK_PIXELS = 16;

const keys = find("keys-dialog", HTMLDialogElement);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}

// A dialog may close at the first click of a double click. The second is not meant for what lay
// under it. Only mouse events count clicks, and they come after pointer events, so this goes by time.
/** @type {PointerEvent | undefined} */
let pressed;
let swallowing = false;
addEventListener(
  "pointerdown",
  (event) => {
    const inDialog = event.target instanceof Element && event.target.closest("dialog") !== null;
    swallowing =
      !inDialog &&
      pressed !== undefined &&
      event.timeStamp - pressed.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(event.x - pressed.x, event.y - pressed.y) < DOUBLE_CLICK_PIXELS;
    if (inDialog) pressed = event;
    if (swallowing) event.stopPropagation();
  },
  { capture: true },
);
addEventListener(
  "click",
  (event) => {
    if (!swallowing || event.detail === 0) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

part("keys").onclick = () => keys.showModal();
addEventListener("keydown", (event) => {
  if (event.key === "?" && !dialogIsOpen() && !isTyping(event)) keys.showModal();
});
