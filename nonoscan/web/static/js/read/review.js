// The lines to check: each doubtful or repaired one, next to its own crop of the picture.

import { clueAt, clueText } from "../clues.js";
import { button, byId, element } from "../dom.js";
import { sameLine } from "../grid.js";
import { isChecked, source } from "../source.js";
import { lineName, sentence } from "../words.js";
import { cropOf, showAlternatives } from "./closeup.js";
import { setClue } from "./edits.js";
import { Entry } from "./entry.js";

let built = { cards: [] };

export function showReview(picture) {
  const suspects = suspectsOf(source.value);
  if (built.picture !== picture || built.cards.length !== suspects.length) {
    built = { picture, cards: suspects.map((suspect) => makeCard(suspect, picture)) };
    byId("review-lines").replaceChildren(...built.cards.map((card) => card.element));
  }
  for (const card of built.cards) card.show();
  const left = suspects.filter((suspect) => !isChecked(suspect)).length;
  byId("review-left").textContent = left ? `${left} left` : "All checked";
  byId("review").hidden ||= suspects.length === 0;
}

function suspectsOf({ doubts, repairs }) {
  const mended = ({ read, now }) => `Read as ${clueText(read)}, and corrected to ${clueText(now)}`;
  return [
    ...doubts.map((doubt) => ({ ...doubt, tone: "warn" })),
    ...repairs.map((repair) => ({ ...repair, reason: mended(repair), tone: "info" })),
  ].filter((suspect, index, all) => all.findIndex((other) => sameLine(other, suspect)) === index);
}

function makeCard(suspect, picture) {
  const entry = new Entry(suspect, `Correct ${suspect.line} ${suspect.number}`);
  const alternatives = element("div", { className: "alternatives" });
  const accept = button("Looks right", () =>
    setClue(suspect, clueAt(source.value.puzzle, suspect)),
  );
  const details = element(
    "div",
    {},
    element("p", {}, element("b", {}, `${lineName(suspect)}. `), sentence(suspect.reason)),
    element("div", { className: "row" }, entry.element, accept),
    alternatives,
  );
  const card = element("div", {}, ...cropOf(picture, suspect), details);
  return {
    element: card,
    show() {
      accept.disabled = isChecked(suspect);
      accept.textContent = accept.disabled ? "Checked" : "Looks right";
      card.className = `suspect of-${suspect.line} ${accept.disabled ? "good" : suspect.tone}`;
      entry.show();
      showAlternatives(alternatives, picture, suspect);
    },
  };
}
