// @ts-check
// One entry in the library's list.

/** @import {Card} from "../types.js" */
import { rulesPath, thumbnail } from "../board/paths.js";
import { element, icon, shape } from "../dom.js";
import { sizeText } from "../words.js";

/** @typedef {{label: string, icon?: string, act: (card: Card) => unknown}} Action */

/** The most rules across a thumbnail that still leave room between them. */
const MOST_RULES = 30;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** @type {Record<string, string>} */
const TONES = { Solved: "good", Doubtful: "warn", "No puzzle found": "warn", Drawing: "info" };

/** @param {Card["face"]} face */
function faceOf(face) {
  if (!face) return icon("image");
  const picture = thumbnail(face.grid, { background: undefined, ...face });
  const step = Math.max(face.width, face.height) > MOST_RULES ? 5 : 1;
  picture.firstChild?.after(shape("path", { class: "rules", d: rulesPath(face, step) }));
  return picture;
}

/**
 * @param {Card} card
 * @param {Action} action
 */
function buttonFor(card, { label, icon: name, act }) {
  // The list closes up after a click, so the second of a double click would hit the next entry.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && act(card);
  const ariaLabel = `${label} ${card.title}`;
  const properties = { type: "button", className: name ? "quiet" : "", title: label, ariaLabel };
  return element("button", { ...properties, onclick }, name ? icon(name) : label);
}

/**
 * @param {Card} card
 * @param {{open?: Action["act"], select?: (chosen: boolean) => void, actions: Action[]}} uses
 * @returns {HTMLElement}
 */
export function tileOf(card, { open, select, actions }) {
  const { title, state, face, changed } = card;
  const content = [
    element("span", { className: "face" }, faceOf(face)),
    element("b", { title }, title),
    element(
      "span",
      { className: "row" },
      element("span", { className: `badge ${TONES[state] ?? ""}` }, state),
      face ? sizeText(face) : "",
    ),
    element("time", { dateTime: new Date(changed).toJSON() }, DAY.format(changed)),
  ];
  const opener = { className: "summary", ariaLabel: `Open ${title}`, onclick: () => open?.(card) };
  const box = element("input", { type: "checkbox", ariaLabel: `Select ${title}` });
  box.onchange = () => select?.(box.checked);
  return element(
    "li",
    { className: "tile" },
    element(open ? "button" : "div", open ? opener : { className: "summary" }, ...content),
    element(
      "div",
      { className: "actions" },
      ...(select ? [element("label", { className: "check" }, box)] : []),
      ...actions.map((action) => buttonFor(card, action)),
    ),
  );
}
