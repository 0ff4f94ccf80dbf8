// Read: the picture beside its clues, or the corner handles where no puzzle was found.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { blankGrid } from "../grid.js";
import { currentOutcome, watchOutcome } from "../outcome.js";
import { source, sourcePicture } from "../source.js";
import { go, whenShown } from "../tabs.js";
import { warn } from "../toast.js";
import { sentence } from "../words.js";
import { Corners } from "./corners.js";
import { Editor } from "./editor.js";
import { openFile } from "./opening.js";
import { Overlay } from "./overlay.js";
import { showReview } from "./review.js";
import { showSummary } from "./summary.js";

let picture = {};
/** The handles, while the user is setting the corners of this `picture`. */
let corners = null;

export const showRead = whenShown("read", async () => {
  const found = await sourcePicture();
  if (found.id !== source.value?.id) return;
  if (found.id !== picture.id) [picture, corners] = [found, null];
  if (!source.value.puzzle && !picture.image) return go("start");
  if (!source.value.puzzle) corners ??= new Corners(picture);
  for (const id of ["read-summary", "review", "editor"]) byId(id).hidden = Boolean(corners);
  byId("corners").hidden = !corners;
  byId("read-tools").hidden = Boolean(corners) || !picture.image;
  byId("read-photo").hidden = !picture.image;
  byId("read-board").hidden = Boolean(picture.image);
  showPage();
  if (corners) showCorners();
  else showClues();
});

const board = new Board(byId("read-board"), "The puzzle's empty grid");
const editor = new Editor(showRead);
const overlay = new Overlay(byId("read-photo"), (line) => editor.focus(line));

function showClues() {
  const { puzzle } = source.value;
  const outcome = currentOutcome();
  const conflict = outcome?.conflict ?? [];
  showSummary(outcome);
  showReview(picture);
  editor.show(picture, conflict);
  if (picture.image) return overlay.show(picture, editor.current);
  board.show({ puzzle, cells: puzzle.givens ?? blankGrid(puzzle), lines: conflict });
  board.guide(editor.current ? [editor.current] : []);
}

function showCorners() {
  const { puzzle, notes } = source.value;
  if (!corners.svg.isConnected) byId("read-photo").replaceChildren(corners.svg);
  byId("corners-title").textContent = puzzle ? "Set the corners" : "No puzzle found";
  byId("corners-reason").hidden = Boolean(puzzle);
  byId("corners-reason").textContent = notes.map(sentence).join(" ");
}

function showPage() {
  const { notes, page } = source.value;
  const paged = page > 1 || notes.some((note) => note.includes("--page"));
  byId("read-page-row").hidden = !(picture.file && paged);
  if (document.activeElement !== byId("read-page")) byId("read-page").value = page;
}

function readFromCorners() {
  const size = ["width", "height"].map((side) => byId(`corners-${side}`).value).filter(Boolean);
  if (size.length === 1) return warn("give both the width and the height, or neither");
  const options = { corners: corners.text, page: source.value.page };
  openFile(picture.file, size.length ? { ...options, size: size.join("x") } : options);
}

function setCorners(handles) {
  corners = handles;
  showRead();
}

watchOutcome(showRead);
byId("read-corners").onclick = () => setCorners(new Corners(picture));
byId("corners-cancel").onclick = () => (source.value.puzzle ? setCorners(null) : go("start"));
byId("corners-read").onclick = readFromCorners;
byId("read-page").onchange = ({ target }) => openFile(picture.file, { page: target.value || 1 });
byId("read-overlay").onchange = ({ target }) =>
  byId("read-photo").classList.toggle("bare", !target.checked);
