// @ts-check
// The dialog that asks for a new random puzzle, and opens it to play.

/** @import {Puzzle} from "./types.js" */
import { find, part } from "./elements.js";
import { showNotices } from "./notices.js";
import { addSource } from "./read/opening.js";
import { Latest, info, post } from "./server.js";

const dialog = find("random-dialog", HTMLDialogElement);
const notes = part("random-notes");
const requests = new Latest();
const [width, height] = ["width", "height"].map((side) => find(`random-${side}`, HTMLInputElement));

function generate() {
  const level = find("random-difficulty", HTMLSelectElement).value;
  const request = {
    width: Number(width.value),
    height: Number(height.value),
    difficulty: level,
    colors: Number(find("random-colors", HTMLSelectElement).value),
  };
  showNotices(notes, ["Making the puzzle"], "");
  requests.run({
    ask: (/** @type {AbortSignal} */ signal) => post("generate", request, signal),
    done: (/** @type {{puzzle: Puzzle, seed: number}} */ { puzzle, seed }) => {
      dialog.close();
      const title = `Random ${level ? `${level} ` : ""}puzzle ${seed}`;
      addSource("play", { puzzle: { ...puzzle, title } });
    },
    failed: (/** @type {string} */ error) => showNotices(notes, [error], "bad"),
  });
}

width.max = height.max = String(info.limits.side);
part("random").onclick = () => {
  showNotices(notes, [], "");
  dialog.showModal();
};
find("random-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  generate();
};
dialog.onclose = () => requests.cancel();
