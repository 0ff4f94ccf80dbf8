// The lines to check: each doubtful or repaired one, next to its own crop of the picture.

import { clueAt, clueText } from "../clues.js";
import { button, byId, element } from "../dom.js";
import { arrange } from "../elements.js";
import { sameLine } from "../grid.js";
import { isDealtWith, source } from "../source.js";
import { lineName, sentence } from "../words.js";
import { cropOf, showAlternatives } from "./closeup.js";
import { setClue } from "./edits.js";
import { Entry } from "./entry.js";

let built = { cards: new Map() };

export function showReview(picture, outcome) {
  const suspects = suspectsOf(source.value);
  const { id } = source.value;
  const kept = built.picture === picture && built.id === id ? built.cards : new Map();
  const cards = suspects.map((suspect) => {
    const card = kept.get(lineName(suspect)) ?? makeCard(suspect, picture);
    card.show(suspect, standingOf(suspect, outcome));
    return [lineName(suspect), card];
  });
  built = { id, picture, cards: new Map(cards) };
  arrange(
    byId("review-lines"),
    cards.map(([, card]) => card.element),
  );
  const left = suspects.filter((suspect) => !isDealtWith(suspect)).length;
  const done = outcome?.solutions?.length ? "All checked" : "";
  byId("review-left").textContent = left ? `${left} left` : done;
  byId("review-left").hidden = !(left || done);
  byId("review").hidden ||= suspects.length === 0;
}

/** A line counts as checked only when the puzzle has a solution with it. */
function standingOf(suspect, outcome) {
  if (!isDealtWith(suspect)) return [suspect.tone, "Looks right"];
  if (!outcome) return [suspect.tone, "Solving…"];
  if (outcome.solutions?.length) return ["good", "Checked"];
  return outcome.verdict === "none" ? ["bad", "No solution yet"] : [suspect.tone, "Not settled"];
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
  const reason = element("span");
  const details = element(
    "div",
    {},
    element("p", {}, element("b", {}, `${lineName(suspect)}. `), reason),
    element("div", { className: "row" }, entry.element, accept),
    alternatives,
  );
  const card = element("div", {}, ...cropOf(picture, suspect), details);
  return {
    element: card,
    show(now, [tone, standing]) {
      reason.textContent = sentence(now.reason);
      accept.disabled = isDealtWith(suspect);
      accept.textContent = standing;
      card.className = `suspect of-${suspect.line} ${tone}`;
      entry.show();
      showAlternatives(alternatives, picture, suspect);
    },
  };
}
