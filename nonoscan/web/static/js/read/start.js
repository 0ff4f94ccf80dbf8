// The ways in: a file that is chosen, dropped, pasted or photographed, typed clues, or the example.

import { puzzleOf } from "../clues.js";
import { byId, isTyping, onFile } from "../dom.js";
import { startFromPicture } from "../draw/trace.js";
import { blankGrid } from "../grid.js";
import { go } from "../tabs.js";
import { openFile, replaceSource } from "./opening.js";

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
const take = (file) => (!byId("draw").hidden && isImage(file) ? startFromPicture : openFile)(file);

onFile(byId("choose"), byId("file"), openFile);
onFile(byId("snap"), byId("camera"), openFile);
byId("new").onclick = () => go("start");
byId("own").onclick = () => go("draw");
byId("type").onclick = () => replaceSource("read", { puzzle: puzzleOf(blankGrid(TYPED_SIZE)) });
byId("example").onclick = () =>
  replaceSource("play", { puzzle: puzzleOf(EXAMPLE, { title: "Example" }) });

addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text/plain");
  if (file) take(file);
  else if (text.trim() && !isTyping(event)) openFile(new File([text], "Pasted text"));
});

const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", () => showDropping(false));
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  showDropping(false);
  if (!file) return;
  event.preventDefault();
  take(file);
});
