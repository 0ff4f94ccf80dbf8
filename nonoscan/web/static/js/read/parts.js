// @ts-check
// A puzzle in several pictures: their list, and the offer to join those that were chosen together.

/** @import {Source} from "../types.js" */
/** @import {Answer} from "./reading.js" */
import { button, element, icon, onFile } from "../dom.js";
import { find, part } from "../elements.js";
import { attach, loadAttachment } from "../library/store.js";
import { source } from "../source.js";
import { count } from "../words.js";
import { readAgain } from "./again.js";
import { stepThrough } from "./edits.js";
import { addSource, whileReading } from "./opening.js";
import { extract, readingOf } from "./reading.js";

/** @param {Source} source */
export const canJoin = ({ files, pages }) => files.length > 0 && pages === 1;

/**
 * @param {string} id
 * @param {number} index
 */
async function itemOf(id, index) {
  const { file } = (await loadAttachment(id)) ?? {};
  const name = file?.name ?? `picture ${index + 1}`;
  const image = element("img", { alt: "", ...(file && { src: URL.createObjectURL(file) }) });
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  const remove = button(icon("trash"), () => readAgain({}, [], id), "quiet");
  remove.ariaLabel = remove.title = `Remove ${name}`;
  return element("li", {}, image, element("span", {}, name), remove);
}

/** The list shows for several pictures, and while Undo can bring one back. */
export async function showParts() {
  if (!source.value) return;
  const { files, history } = source.value;
  const undoes = (history.past.at(-1)?.files ?? files).join() !== files.join();
  part("parts").hidden = files.length < 2 && !undoes;
  find("parts-undo", HTMLButtonElement).disabled = !undoes;
  const list = part("parts-list");
  if (part("parts").hidden || list.dataset.shown === files.join()) return;
  list.dataset.shown = files.join();
  const items = await Promise.all(files.map(itemOf));
  if (list.dataset.shown !== files.join()) return;
  list.replaceChildren(...items);
  for (const remove of list.querySelectorAll("button")) remove.hidden = files.length < 2;
}

/**
 * The pictures of this batch that gave no sure puzzle, and whether any shows only part of one.
 * @type {{files: File[], isCut: boolean}}
 */
let pieces = { files: [], isCut: false };

function showOffer() {
  part("join-offer").hidden = pieces.files.length < 2 || !pieces.isCut;
  part("join-offer-text").textContent =
    `${count(pieces.files.length, "picture")} may be parts of one puzzle.`;
}

export function forgetPieces() {
  pieces = { files: [], isCut: false };
  showOffer();
}

/**
 * @param {File} file
 * @param {Answer} answer
 */
export function notePiece(file, { status, pages, causes, puzzle }) {
  if (pages > 1 || !["doubtful", "not found"].includes(status)) return;
  pieces.files.push(file);
  pieces.isCut ||= !puzzle || causes.some((/** @type {{side?: string}} */ { side }) => side);
  showOffer();
}

function joinPieces() {
  const { files } = pieces;
  const [{ name }] = files;
  whileReading(
    name,
    (/** @type {AbortSignal} */ signal) => extract(files, {}, signal),
    (/** @type {Answer} */ answer) => {
      forgetPieces();
      const ids = files.map((file) => attach({ file }));
      return addSource("read", { ...readingOf(answer), name, files: ids });
    },
  );
}

onFile(part("join"), part("join-files"), (/** @type {File[]} */ ...files) => readAgain({}, files));
part("parts-add").onclick = part("corners-join").onclick = () => part("join").click();
part("parts-undo").onclick = () => stepThrough("back");
part("join-offer-take").onclick = joinPieces;
part("join-offer-leave").onclick = forgetPieces;
