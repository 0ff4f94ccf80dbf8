// The card at the top of Read: how the reading went, the totals, and the verdict.

import { hasClues, hasColors, inksOf, totals } from "../clues.js";
import { byId, element } from "../dom.js";
import { tint } from "../inks.js";
import { isInDoubt, titleOf } from "../library/entries.js";
import { source } from "../source.js";
import { pictureMarks } from "../unsure.js";
import { say, showVerdict } from "../verdict.js";
import { capital, count, sentence, sizeText } from "../words.js";
import { showCauses } from "./causes.js";
import { changePuzzle } from "./edits.js";

/** The verdict is "unfinished" while the field called `faulty` holds text that is no clue. */
export function showSummary(outcome, faulty) {
  const { puzzle, notes, marks } = source.value;
  byId("read-name").textContent = titleOf(source.value);
  const [tone, status] = statusOf(source.value, outcome);
  Object.assign(byId("read-status"), { className: `badge ${tone}`, textContent: status });
  const box = byId("read-verdict");
  if (outcome?.verdict === "unfinished")
    say(box, "warn", "Not checked", `${capital(faulty.replace("Correct ", ""))} needs correcting.`);
  else if (hasClues(puzzle)) showVerdict(box, outcome);
  else say(box, "info", "No clues yet", "Type them below. Enter goes to the next line.");
  showCauses(byId("read-causes"), source.value, standingCauses(source.value, outcome));
  byId("read-vouch").hidden = !isInDoubt(source.value) || !outcome?.solutions?.length;
  byId("read-totals").replaceChildren(...inksOf(puzzle).map((ink) => totalsOf(puzzle, ink)));
  byId("read-notes").replaceChildren(...notes.map((note) => element("li", {}, sentence(note))));
  byId("read-solve").classList.toggle("primary", outcome?.verdict !== "none");
  const marked = marks?.some((row) => /[^.]/.test(row));
  byId("read-givens-row").hidden = !marked || !(puzzle.givens || outcome?.verdict === "multiple");
  byId("read-givens").checked = Boolean(puzzle.givens);
}

/** A cause stands only as long as it is true of the clues in sight. */
function standingCauses(read, outcome) {
  const dealtWith = read.edited && !isInDoubt(read);
  const unsolvable = outcome ? outcome.verdict === "none" : !read.edited;
  return read.causes.filter(({ cause }) => {
    if (cause === "misprint") return unsolvable;
    return !dealtWith || (unsolvable && cause !== "unclear");
  });
}

function statusOf({ status, puzzle, repairs, edited }, outcome) {
  if (!status) return ["", sizeText(puzzle)];
  if (isInDoubt(source.value)) return ["warn", "Doubtful"];
  if (edited || outcome?.verdict === "unfinished")
    return [
      outcome?.solutions?.length ? "good" : outcome?.verdict === "none" ? "bad" : "",
      "Edited",
    ];
  if (status === "doubtful") return ["warn", "Doubtful"];
  return ["good", status === "sure" ? "Sure" : `${count(repairs.length, "line")} repaired`];
}

function totalsOf(puzzle, ink) {
  const { across, down, agree } = totals(puzzle, ink);
  const [rows, columns] = [across, down].map(({ least, most }) =>
    least === most ? least : `${least}–${most}`,
  );
  const sign = agree ? (rows === columns && across.least === across.most ? "=" : "≈") : "≠";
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
