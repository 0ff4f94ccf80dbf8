// Solve: the solution on the grid or on the picture, and where two solutions differ.

import { Board } from "../board/board.js";
import { cellsPath, inkShapes, polygon, thumbnail } from "../board/paths.js";
import { byId, onChoice, press, shape } from "../dom.js";
import { addDrawing, pictureOf } from "../draw/drawing.js";
import { openExport } from "../export.js";
import { PAPER, blankGrid, cellsOf } from "../grid.js";
import { isInDoubt, titleOf } from "../library/entries.js";
import { currentOutcome, solveAgain, watchOutcome } from "../outcome.js";
import { fitsPuzzle, meshOutline, placeOn, puzzlePhoto } from "../photo.js";
import { info } from "../server.js";
import { source, sourcePicture } from "../source.js";
import { go, whenShown } from "../tabs.js";
import { showVerdict } from "../verdict.js";
import { sizeText } from "../words.js";

const board = new Board(byId("solve-board"), "The solution");
const choice = { surface: "grid", which: "0" };
let shownId;

export const showSolve = whenShown("solve", async () => {
  const picture = await sourcePicture();
  if (picture.id !== source.value?.picture || !source.value.puzzle) return;
  if (shownId !== source.value.id) [shownId, choice.which] = [source.value.id, "0"];
  const outcome = currentOutcome();
  showStage(picture, outcome ?? {});
  showCard(outcome);
});

const chosenSolution = ({ solutions = [] }) => solutions[choice.which] ?? solutions[0];

/** The open puzzle, with the solution that is shown as its goal. */
export const shownPuzzle = () => ({
  ...source.value.puzzle,
  goal: chosenSolution(currentOutcome() ?? {}) ?? source.value.puzzle.goal,
});

function showStage(picture, outcome) {
  const { puzzle } = source.value;
  const { verdict, settled, differing = [], conflict, solutions = [] } = outcome;
  const partial = verdict === "timeout" && settled.length ? settled : blankGrid(puzzle);
  const cells = chosenSolution(outcome) ?? partial;
  const hasPhoto = fitsPuzzle(picture, puzzle);
  const onPhoto = hasPhoto && choice.surface === "photo";
  byId("solve-surface").hidden = !hasPhoto;
  byId("solve-which").hidden = solutions.length < 2;
  byId("solve-tools").hidden = !hasPhoto && solutions.length < 2;
  byId("solve-photo").hidden = !onPhoto;
  byId("solve-board").hidden = onPhoto;
  for (const [name, value] of Object.entries(choice)) press(byId(`solve-${name}`), value);
  if (!onPhoto)
    return board.show({ id: shownId, puzzle, cells, lines: conflict, flags: { doubt: differing } });
  const place = placeOn(picture);
  const ground = polygon(meshOutline(picture));
  const layers = [
    shape("path", { class: "ground", d: ground, fill: puzzle.background ?? PAPER }),
    shape("g", { class: "solution" }, ...inkShapes(cellsOf(cells), puzzle.colors, place)),
    shape("path", { class: "flag doubt", d: cellsPath(differing, place) }),
  ];
  byId("solve-photo").replaceChildren(
    puzzlePhoto(picture, "The solution on the picture", ...layers),
  );
}

function showCard(outcome) {
  const { puzzle } = source.value;
  const solution = chosenSolution(outcome ?? {});
  byId("solve-name").textContent = titleOf(source.value);
  byId("solve-size").textContent = sizeText(puzzle);
  showVerdict(byId("solve-verdict"), outcome);
  byId("solve-doubt").hidden = !isInDoubt(source.value);
  byId("solve-preview").replaceChildren(...(solution ? [thumbnail(solution, puzzle)] : []));
  byId("solve-longer").hidden = !(
    outcome?.verdict === "timeout" ||
    (outcome?.error && !outcome.again)
  );
  byId("solve-correct").hidden = outcome?.verdict !== "none";
  byId("solve-download").hidden = byId("solve-draw").hidden = !solution;
}

watchOutcome(showSolve);
for (const name of Object.keys(choice)) {
  onChoice(byId(`solve-${name}`), (value) => {
    choice[name] = value;
    showSolve();
  });
}
byId("solve-longer").onclick = () => {
  solveAgain(info.limits.seconds);
  showSolve();
};
byId("solve-download").onclick = () => openExport({ withSolution: true });
byId("solve-draw").onclick = () => {
  const puzzle = shownPuzzle();
  addDrawing(pictureOf(puzzle.goal, puzzle), puzzle.title ?? "");
  go("draw");
};
