// @ts-check
// Why a reading is doubtful or a picture has no puzzle, and what to do about it.

/** @import {Cause, Source} from "../types.js" */
import { button, element, onFile } from "../dom.js";
import { part } from "../elements.js";
import { readAgain } from "./again.js";

/** @typedef {{what: string, screenshot: string, photo?: string, typed?: string}} Wording */

/**
 * `typed` is a further remedy, for where there are clues to correct.
 * @type {Record<string, Wording>}
 */
const WORDINGS = {
  "cut-off": {
    what: "The puzzle is cut off",
    screenshot:
      "Zoom out and take the screenshot again, or add one of the rest that overlaps this one.",
    photo: "Take the photo again from further back, or add one of the rest that overlaps this one.",
  },
  covered: {
    what: "Something covers part of the puzzle",
    screenshot: "Close or move what lies on it, and take the screenshot again.",
    photo: "Take the photo again with nothing on the page, and no glare or shadow.",
    typed: "Or type the hidden clues below.",
  },
  "too-small": {
    what: "The digits are too small to make out",
    screenshot: "Zoom in before you take the screenshot, and use the original, not a shrunk copy.",
    photo: "Move closer, so that the puzzle fills the photo.",
    typed: "Or correct the clues below.",
  },
  blurred: {
    what: "The digits are blurred",
    screenshot: "Use the original screenshot, not a copy that was shrunk or compressed.",
    photo: "Take the photo again in good light, holding still, and tap the puzzle to focus.",
    typed: "Or correct the clues below.",
  },
  misprint: {
    what: "The clues are plain to read, and have no solution",
    screenshot: "The puzzle itself seems to have a misprint.",
    typed: "The likeliest lines are below.",
  },
  "other-puzzle": {
    what: "This grid seems to be another kind of puzzle",
    screenshot: "A nonogram has the lengths of its runs beside each row and column.",
  },
  time: {
    what: "Time ran out before the reading was checked",
    screenshot: "Crop the picture to the puzzle, or set its corners.",
  },
  unclear: {
    what: "The puzzle couldn't be read surely",
    screenshot: "Try a screenshot that shows all of it, large and uncovered.",
    photo: "Try a sharp photo from straight above, with all of the puzzle in it.",
    typed: "Or check the lines below against the picture.",
  },
};

const SIDES = new Intl.ListFormat("en");

/**
 * @param {string} name
 * @param {Source} source
 */
function noticeOf(name, { causes, photo, puzzle, files, pages }) {
  const { what, typed, ...remedies } = WORDINGS[name] ?? WORDINGS.unclear;
  const sides = causes.flatMap(({ cause, side }) => (cause === name && side ? side : []));
  const remedy = (photo && remedies.photo) || remedies.screenshot;
  const joins = name === "cut-off" && files.length > 0 && pages === 1;
  return element(
    "div",
    { className: "notice warn cause" },
    element("b", {}, sides.length ? `${what} at the ${SIDES.format(sides)}.` : `${what}.`),
    element("p", {}, puzzle && typed ? `${remedy} ${typed}` : remedy),
    ...(joins ? [button("Add more pictures", () => part("join").click())] : []),
  );
}

/**
 * @param {HTMLElement} host
 * @param {Source} source
 * @param {Cause[]} causes Those of the source's that still stand.
 */
export function showCauses(host, source, causes) {
  // A button that is replaced between press and release would lose its click.
  const key = JSON.stringify([source.id, causes, source.photo, Boolean(source.puzzle)]);
  if (host.dataset.shown === key) return;
  host.dataset.shown = key;
  const names = new Set(causes.map(({ cause }) => cause));
  host.replaceChildren(...[...names].map((name) => noticeOf(name, source)));
}

onFile(part("join"), part("join-files"), (/** @type {File[]} */ ...files) => readAgain({}, files));
