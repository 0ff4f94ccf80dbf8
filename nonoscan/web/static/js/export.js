// The Export dialog: the drawing or the open puzzle, as a file or on paper.

import { byId, element } from "./dom.js";
import { blobOf, download } from "./download.js";
import { drawnPuzzle } from "./draw/drawing.js";
import { Latest, info, post } from "./server.js";
import { source } from "./source.js";
import { sentence } from "./words.js";

const GROUPS = { puzzle: "Puzzle files", sheet: "Sheets to print", picture: "The picture as text" };

const dialog = byId("export-dialog");
const [format, paper, solution] = ["format", "paper", "solution"].map((id) => byId(`export-${id}`));
const requests = new Latest();

const chosen = () => info.formats.find(({ name }) => name === format.value);

export function openExport({ withSolution }) {
  solution.checked = withSolution;
  showChoice();
  dialog.showModal();
}

function showChoice() {
  solution.disabled = chosen().kind === "picture";
  if (solution.disabled) solution.checked = true;
  showNotes([]);
}

function showNotes(notes, tone) {
  const notice = (note) => element("p", { className: `notice ${tone}` }, sentence(note));
  byId("export-notes").replaceChildren(...notes.map(notice));
}

function write(formatName, deliver) {
  const subject = byId("draw").hidden ? source.value : { puzzle: drawnPuzzle() };
  const options = { format: formatName, paper: paper.value, solution: solution.checked };
  showNotes(["Writing the file"], "");
  requests.run({
    ask: (signal) => post("export", { puzzle: subject.puzzle, ...options }, signal),
    done: async ({ data, type, warnings }) => {
      showNotes(warnings, "warn");
      if (warnings.length === 0) dialog.close();
      await deliver(blobOf(data, type), subject);
    },
    failed: (error) => showNotes([error], "bad"),
  });
}

async function printSheet(blob) {
  const sheet = element("img", { src: URL.createObjectURL(blob), alt: "The puzzle" });
  await sheet.decode();
  URL.revokeObjectURL(sheet.src);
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
byId("export").onclick = () => openExport({ withSolution: false });
byId("export-close").onclick = () => dialog.close();
byId("export-print").onclick = () => write("svg", printSheet);
byId("export-download").onclick = () => {
  const { name, extension } = chosen();
  write(name, (blob, subject) => download(blob, subject, extension));
};
// Phones fire afterprint before they print, so the sheet stays until the user's next touch.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => byId("paper").replaceChildren());
}
