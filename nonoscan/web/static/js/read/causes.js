// @ts-check
// Why a reading is doubtful or a picture has no puzzle, and what to do about it. The words are the
// server's, which the commands use too. Only what needs the page's controls is said here.

/** @import {Cause, Source} from "../types.js" */
import { button, element } from "../dom.js";
import { part } from "../elements.js";
import { info } from "../server.js";
import { sentence } from "../words.js";
import { canJoin } from "./parts.js";

const SIDES = new Intl.ListFormat("en");
const CORRECTABLE = ["covered", "too-small", "blurred", "unclear"];

/**
 * A screenshot that was compressed can pass for a photo, so what seems one gets both remedies.
 * @param {string} name
 * @param {Source} source
 * @returns {string[]}
 */
function remediesFor(name, { photo, puzzle, files }) {
  const { screenshot, camera } = info.causes[name];
  if (name === "time")
    return [`crop it to the puzzle${files.length > 1 ? "" : ", or set its corners"}`];
  const both = photo && camera !== screenshot;
  return [
    ...(both ? [`for a photo, ${camera}`, `for a screenshot, ${screenshot}`] : [screenshot]),
    ...(puzzle && CORRECTABLE.includes(name) ? ["or correct the clues below"] : []),
  ];
}

/**
 * @param {string} name
 * @param {Source} source
 */
function noticeOf(name, source) {
  const { fault, at_side: atSide } = info.causes[name];
  const sides = source.causes.flatMap(({ cause, side }) => (cause === name && side ? side : []));
  const what = sides.length && atSide ? atSide.replace("{side}", SIDES.format(sides)) : fault;
  const joins = name === "cut-off" && source.puzzle && canJoin(source);
  return element(
    "div",
    { className: "notice warn cause" },
    element("b", {}, sentence(what)),
    element("p", {}, remediesFor(name, source).map(sentence).join(" ")),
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
  const key = JSON.stringify([source.id, causes, source.photo, source.files, !source.puzzle]);
  if (host.dataset.shown === key) return;
  host.dataset.shown = key;
  const names = new Set(causes.map(({ cause }) => (cause in info.causes ? cause : "unclear")));
  host.replaceChildren(...[...names].map((name) => noticeOf(name, source)));
}
