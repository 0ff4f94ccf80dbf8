// The card at the top of Read: how the reading went, the totals, and the verdict.

import { hasColors, inksOf, total } from "../clues.js";
import { byId, element } from "../dom.js";
import { tint } from "../inks.js";
import { isInDoubt, titleOf } from "../library/entries.js";
import { source } from "../source.js";
import { pictureMarks } from "../unsure.js";
import { say, showVerdict } from "../verdict.js";
import { count, sentence, sizeText } from "../words.js";
import { showCauses } from "./causes.js";
import { changePuzzle } from "./edits.js";

export function showSummary(outcome) {
  const { puzzle, notes, marks } = source.value;
  byId("read-name").textContent = titleOf(source.value);
  const [tone, status] = statusOf(source.value, outcome);
  Object.assign(byId("read-status"), { className: `badge ${tone}`, textContent: status });
  if ([...puzzle.rows, ...puzzle.columns].flat().length) showVerdict(byId("read-verdict"), outcome);
  else
    say(
      byId("read-verdict"),
      "info",
      "No clues yet",
      "Type them below. Enter goes to the next line.",
    );
  showCauses(byId("read-causes"), source.value, standingCauses(source.value, outcome));
  byId("read-vouch").hidden = !isInDoubt(source.value) || !outcome?.solutions?.length;
  byId("read-totals").replaceChildren(...inksOf(puzzle).map((ink) => totalsOf(puzzle, ink)));
  byId("read-notes").replaceChildren(...notes.map((note) => element("li", {}, sentence(note))));
  byId("read-solve").classList.toggle("primary", outcome?.verdict !== "none");
  const marked = marks?.some((row) => /[^.]/.test(row));
  byId("read-givens-row").hidden = !marked || !(puzzle.givens || outcome?.verdict === "multiple");
  byId("read-givens").checked = Boolean(puzzle.givens);
}

/** None stands once every doubt is dealt with and the clues have a solution. */
const standingCauses = (read, outcome) =>
  read.edited && !isInDoubt(read) && outcome?.verdict !== "none" ? [] : read.causes;

function statusOf({ status, puzzle, repairs, edited }, outcome) {
  if (!status) return ["", sizeText(puzzle)];
  if (isInDoubt(source.value)) return ["warn", "Doubtful"];
  if (edited)
    return [
      outcome?.solutions?.length ? "good" : outcome?.verdict === "none" ? "bad" : "",
      "Edited",
    ];
  if (status === "doubtful") return ["warn", "Doubtful"];
  return ["good", status === "sure" ? "Sure" : `${count(repairs.length, "line")} repaired`];
}

function totalsOf(puzzle, ink) {
  const [rows, columns] = [total(puzzle.rows, ink), total(puzzle.columns, ink)];
  const agree = rows === columns;
  const sign = agree ? "=" : "≠";
  const content = hasColors(puzzle)
    ? [
        tint(element("span", { className: "chip" }, ink), puzzle.colors[ink]),
        `${rows} ${sign} ${columns}`,
      ]
    : [`Rows total ${rows} ${sign} columns total ${columns}`];
  const title = "Filled cells by the rows' clues, and by the columns'";
  return element("span", { className: `badge ${agree ? "" : "bad"}`, title }, ...content);
}

byId("read-vouch").onclick = () => changePuzzle({}, { vouched: true });
byId("read-givens").onchange = ({ target }) =>
  changePuzzle({ givens: target.checked ? pictureMarks() : null });
