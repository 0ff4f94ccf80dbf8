// @ts-check
// What the Export and booklet dialogs let one choose about printing, as their routes take it.

import { find, part } from "./elements.js";

const PAPERS = {
  a4: "A4",
  letter: "Letter",
  a3: "A3",
  a5: "A5",
  legal: "Legal",
  "6x9in": "6 × 9 in",
  "": "Other",
};

/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);

/** @param {"export" | "booklet"} dialog */
export function paperChoices(dialog) {
  return {
    paper: select(`${dialog}-paper`).value || input(`${dialog}-size`).value,
    cell: input(`${dialog}-cell`).value,
  };
}

export function bookletChoices() {
  const perPage = select("booklet-per-page").value;
  return {
    ...paperChoices("booklet"),
    author: input("booklet-author").value,
    per_page: perPage === "auto" ? perPage : Number(perPage),
    gutter: input("booklet-gutter").value,
    answers: input("booklet-answers").checked,
    front: input("booklet-front").checked,
    sort: input("booklet-sort").checked ? "grade" : "",
  };
}

for (const dialog of ["export", "booklet"]) {
  const paper = select(`${dialog}-paper`);
  paper.append(...Object.entries(PAPERS).map(([value, name]) => new Option(name, value)));
  paper.onchange = () => (part(`${dialog}-other`).hidden = paper.value !== "");
}
