// The Export dialog: the drawing or the open puzzle, as a file or on paper.

import { byId, element } from "./dom.js";
import { blobOf, download } from "./download.js";
import { drawnPuzzle } from "./draw/drawing.js";
import { isInDoubt } from "./library/entries.js";
import { showNotices } from "./notices.js";
import { paperChoices } from "./printing.js";
import { Latest, info, post } from "./server.js";
import { shownPuzzle } from "./solve/view.js";
import { source } from "./source.js";

const GROUPS = { puzzle: "Puzzle files", sheet: "Sheets to print", picture: "The picture as text" };
const CAUTIONS = {
  multiple: "This puzzle has several solutions, so it can't be solved without guessing",
  none: "This puzzle has no solution",
};
const BLANK = "This puzzle is blank: it has no clues";
const VERDICT_SECONDS = 3;

const dialog = byId("export-dialog");
const [format, solution] = ["format", "solution"].map((id) => byId(`export-${id}`));
const requests = new Latest();
let subject;
/** A promise of what is wrong with the subject, as a list of messages. */
let cautions;
/** The user's own choice, which a format that is all solution must not change. */
let solutionWanted = false;

const chosen = () => info.formats.find(({ name }) => name === format.value);

export function openExport({ withSolution }) {
  const puzzle = byId("solve").hidden ? source.value?.puzzle : shownPuzzle();
  subject = byId("draw").hidden ? { ...source.value, puzzle } : { puzzle: drawnPuzzle() };
  solutionWanted = withSolution;
  requests.cancel();
  showCautions();
  showChoice();
  dialog.showModal();
}

async function showCautions() {
  const doubt = subject.id && isInDoubt(subject) ? ["Some of its clues may be misread"] : [];
  const { rows, columns } = subject.puzzle;
  if ([...rows, ...columns].flat().length === 0) doubt.push(BLANK);
  const asked = (cautions = post(`solve?timeout=${VERDICT_SECONDS}`, {
    puzzle: subject.puzzle,
  }).then(
    ({ verdict }) => (CAUTIONS[verdict] ? [CAUTIONS[verdict], ...doubt] : doubt),
    () => doubt,
  ));
  showNotices(byId("export-cautions"), [], "");
  const found = await asked;
  if (asked === cautions) showNotices(byId("export-cautions"), found, "warn");
}

function showChoice() {
  solution.disabled = chosen().kind === "picture";
  solution.checked = solution.disabled || solutionWanted;
  showNotes([]);
}

const showNotes = (notes, tone) => showNotices(byId("export-notes"), notes, tone);

function write(formatName, deliver) {
  const options = { format: formatName, ...paperChoices("export"), solution: solutionWanted };
  showNotes(["Writing the file"], "");
  requests.run({
    ask: (signal) => post("export", { puzzle: subject.puzzle, ...options }, signal),
    done: async ({ data, type, warnings }) => {
      showNotes(warnings, "warn");
      if (warnings.length + (await cautions).length === 0) dialog.close();
      await deliver(blobOf(data, type), subject);
    },
    failed: (error) => showNotes([error], "bad"),
  });
}

async function printSheet(blob) {
  const sheet = element("img", { src: URL.createObjectURL(blob), alt: "The puzzle" });
  await sheet.decode();
  URL.revokeObjectURL(sheet.src);
  sheet.classList.toggle("wide", sheet.naturalWidth > sheet.naturalHeight);
  byId("paper").replaceChildren(sheet);
  print();
}

format.append(
  ...Object.entries(GROUPS).map(([group, label]) => {
    const option = ({ name, extension, description }) =>
      element("option", { value: name }, `${extension} — ${description}`);
    return element(
      "optgroup",
      { label },
      ...info.formats.filter(({ kind }) => kind === group).map(option),
    );
  }),
);
format.onchange = showChoice;
solution.onchange = () => (solutionWanted = solution.checked);
byId("export").onclick = () => openExport({ withSolution: false });
byId("export-print").onclick = () => write("svg", printSheet);
byId("export-download").onclick = () => {
  const { name, extension } = chosen();
  write(name, (blob, subject) => download(blob, subject, extension));
};
// Phones fire afterprint before they print, so the sheet stays until the user's next touch.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => byId("paper").replaceChildren());
}
