// @ts-check
// The unsure marks on the picture, each a ring to tap.

/** @import {Attachment} from "../types.js" */
import { cellsPath, inkShapes } from "../board/paths.js";
import { shape } from "../dom.js";
import { CROSSED, valueAt } from "../grid.js";
import { fitsPuzzle, placeOn } from "../photo.js";
import { currentGame } from "../play/game.js";
import { source } from "../source.js";
import { cycle, unsureMarks } from "../unsure.js";

/**
 * @param {SVGElement} layer
 * @param {Attachment & {mesh: number[][][]}} picture
 */
export function showRings(layer, picture) {
  const puzzle = source.value?.puzzle;
  const marks = puzzle && fitsPuzzle(picture, puzzle) ? unsureMarks() : [];
  const board = marks.length ? currentGame().marks : [];
  const key = JSON.stringify([marks, board, puzzle?.colors]);
  if (layer.dataset.shown === key) return;
  layer.dataset.shown = key;
  const place = placeOn(picture);
  const rings = marks.map(({ row, column, settled }) => {
    const cell = { row, column, value: valueAt(board, { row, column }) };
    const cross = `M${place(row - 1, column - 1)}L${place(row, column)}M${place(row - 1, column)}L${place(row, column - 1)}`;
    const ring = shape(
      "g",
      { class: settled ? "ring settled" : "ring" },
      shape("title", {}, `Row ${row}, column ${column}`),
      shape("path", { class: "cell", d: cellsPath([cell], place) }),
      ...inkShapes([cell], puzzle?.colors, place),
      ...(cell.value === CROSSED ? [shape("path", { class: "cross", d: cross })] : []),
    );
    ring.onclick = () => cycle(cell);
    return ring;
  });
  layer.replaceChildren(...rings);
}
