// Read: the picture beside its clues, or the corner handles where no puzzle was found.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { blankGrid, clamp } from "../grid.js";
import { currentOutcome, watchOutcome } from "../outcome.js";
import { game } from "../play/game.js";
import { info } from "../server.js";
import { source, sourcePicture } from "../source.js";
import { go, whenShown } from "../tabs.js";
import { warn } from "../toast.js";
import { showUnsure } from "../unsure.js";
import { sentence } from "../words.js";
import { readAgain, turnTo } from "./again.js";
import { showCauses } from "./causes.js";
import { Corners } from "./corners.js";
import { Editor } from "./editor.js";
import { Overlay } from "./overlay.js";
import { canJoin, showParts } from "./parts.js";
import { showReview } from "./review.js";
import { showSummary } from "./summary.js";

let picture = {};
let shownId;
/** The handles, while the user is setting the corners of this `picture`. */
let corners = null;

export const showRead = whenShown("read", async () => {
  // Until its picture has come, the view still holds the puzzle before.
  byId("read").ariaBusy = shownId !== source.value?.id;
  const found = await sourcePicture();
  if (found.id !== source.value?.picture) return;
  byId("read").ariaBusy = false;
  if (found !== picture || shownId !== source.value.id) [picture, corners] = [found, null];
  shownId = source.value.id;
  if (!source.value.puzzle && !picture.image) return go("start");
  if (!source.value.puzzle) corners ??= makeCorners();
  for (const id of ["read-summary", "review", "editor"]) byId(id).hidden = Boolean(corners);
  byId("corners").hidden = !corners;
  byId("read-tools").hidden = Boolean(corners) || !picture.image;
  byId("read-photo").hidden = !picture.image;
  byId("read-board").hidden = Boolean(picture.image);
  byId("join").hidden = !canJoin(source.value);
  byId("read-corners").hidden = source.value.files.length > 1;
  showPage();
  showParts();
  showUnsure("read");
  byId("read-unsure").hidden ||= Boolean(corners) || !picture.image;
  if (corners) showCorners();
  else showClues();
});

const board = new Board(byId("read-board"), "The puzzle's empty grid");
const editor = new Editor(showRead);
const overlay = new Overlay(byId("read-photo"), (line) => editor.focus(line));

function showClues() {
  const { puzzle } = source.value;
  const solved = currentOutcome();
  const conflict = solved?.conflict ?? [];
  editor.show(picture, conflict);
  showReview(picture, solved);
  // Text that is no clue never reaches the puzzle, so the solver's verdict is not about it.
  const fault = byId("read").querySelector(".entry:has([aria-invalid=true])");
  const outcome = fault && solved?.verdict !== "none" ? { verdict: "unfinished" } : solved;
  if (outcome !== solved) showReview(picture, outcome);
  showSummary(outcome, fault?.querySelector("input").ariaLabel);
  if (picture.image) return overlay.show(picture, editor.current);
  board.show({ id: shownId, puzzle, cells: puzzle.givens ?? blankGrid(puzzle), lines: conflict });
  board.guide(editor.current ? [editor.current] : []);
}

function showCorners() {
  const { puzzle, notes, causes, files } = source.value;
  // Corners belong to one picture.
  byId("corners-form").hidden = byId("corners-read").hidden = files.length > 1;
  corners.svg.classList.toggle("idle", files.length > 1);
  byId("corners-joining").hidden = Boolean(puzzle) || !canJoin(source.value);
  if (!corners.svg.isConnected) byId("read-photo").replaceChildren(corners.svg);
  byId("corners-title").textContent = puzzle ? "Set the corners" : "No puzzle found";
  showCauses(byId("corners-causes"), source.value, causes);
  byId("corners-reason").hidden = notes.length === 0;
  byId("corners-reason").textContent = notes.map(sentence).join(" ");
}

/** The handles and the size start from what this picture was last read with. */
function makeCorners() {
  const { corners: points, size = "x" } = source.value.options;
  [byId("corners-width").value, byId("corners-height").value] = size.split("x");
  return new Corners(picture, points);
}

function showPage() {
  const { id, files, options, pages } = source.value;
  const field = byId("read-page");
  byId("read-page-row").hidden = !(files.length && pages > 1);
  byId("read-pages").textContent = `of ${pages}`;
  field.max = pages;
  if (document.activeElement !== field || field.dataset.shown !== id)
    field.value = options.page ?? 1;
  field.dataset.shown = id;
}

function choosePage({ target }) {
  const { options, pages } = source.value;
  target.value = clamp(Math.round(target.value), 1, pages);
  if (target.valueAsNumber !== (options.page ?? 1)) turnTo(target.valueAsNumber);
}

function readFromCorners() {
  const size = ["width", "height"].map((side) => byId(`corners-${side}`).value).filter(Boolean);
  if (size.length === 1) return warn("give both the width and the height, or neither");
  const most = info.limits.side;
  if (!size.every((cells) => /^\d+$/.test(cells) && cells >= 1 && cells <= most))
    return warn(`give the width and the height as whole numbers, from 1 to ${most}`);
  const options = { corners: corners.text, page: source.value.options.page ?? 1 };
  readAgain(size.length ? { ...options, size: size.join("x") } : options);
}

function setCorners(handles) {
  corners = handles;
  showRead();
}

watchOutcome(showRead);
game.watch(showRead);
for (const id of ["editor-sides", "review-lines"]) byId(id).addEventListener("input", showRead);
byId("read-corners").onclick = () => setCorners(makeCorners());
byId("corners-cancel").onclick = () => (source.value.puzzle ? setCorners(null) : go("start"));
byId("corners-read").onclick = readFromCorners;
byId("read-page").onchange = choosePage;
byId("read-overlay").onchange = ({ target }) =>
  byId("read-photo").classList.toggle("bare", !target.checked);
