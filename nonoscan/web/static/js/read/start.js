// The ways in: a file that is chosen, dropped, pasted or photographed, typed clues, or the example.

import { puzzleOf } from "../clues.js";
import { byId, isTyping, onFile } from "../dom.js";
import { startFromPicture } from "../draw/trace.js";
import { dialogIsOpen } from "../elements.js";
import { blankGrid } from "../grid.js";
import { slots } from "../library/slots.js";
import { go } from "../tabs.js";
import { addSource, openFiles, playPuzzle } from "./opening.js";

const TYPED_SIZE = { width: 10, height: 10 };
const EXAMPLE = [
  ".....#....",
  "....##....",
  "...###.#..",
  "..####.##.",
  ".#####.###",
  ".....#....",
  "##########",
  "##.##.##.#",
  ".########.",
  "..######..",
];

const isImage = (file) => file.type.startsWith("image/");

/** In Draw, a picture is something to draw from. Everywhere else, it holds a puzzle. */
function take(files) {
  const traces = !byId("draw").hidden && files.length === 1 && isImage(files[0]);
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  (traces ? startFromPicture : openFiles)(...files);
}

const takeText = (text) => text.trim() && take([new File([text], "Pasted text")]);

onFile(byId("choose"), byId("file"), openFiles);
onFile(byId("snap"), byId("camera"), openFiles);
byId("library-add").onclick = () => byId("file").click();
byId("paste").onclick = () => {
  byId("paste-dialog").showModal();
  byId("paste-text").select();
};
byId("paste-open").onclick = () => takeText(byId("paste-text").value);
byId("new").onclick = () => go("start");
byId("own").onclick = () => {
  slots.drawing.open(null);
  go("draw");
};
byId("type").onclick = () => addSource("read", { puzzle: puzzleOf(blankGrid(TYPED_SIZE)) });
byId("example").onclick = () => playPuzzle({ puzzle: puzzleOf(EXAMPLE, { title: "Example" }) });

addEventListener("paste", (event) => {
  const files = [...event.clipboardData.files];
  const text = event.clipboardData.getData("text/plain");
  // Spreadsheets and word processors put a picture of the copied text beside it.
  if (text.trim() && isTyping(event)) return;
  if (files.length && !text.includes("\t")) take(files);
  else if (!dialogIsOpen()) takeText(text);
});

const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", () => showDropping(false));
addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  showDropping(false);
  if (files.length === 0) return;
  event.preventDefault();
  take(files);
});
