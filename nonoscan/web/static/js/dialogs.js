// @ts-check
// The dialogs' Close buttons, and the list of keys.

import { isTyping } from "./dom.js";
import { dialogIsOpen, find, part } from "./elements.js";

const keys = find("keys-dialog", HTMLDialogElement);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
part("keys").onclick = () => keys.showModal();
addEventListener("keydown", (event) => {
  if (event.key === "?" && !dialogIsOpen() && !isTyping(event)) keys.showModal();
});
