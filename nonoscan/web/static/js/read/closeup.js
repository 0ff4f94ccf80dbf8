// One line's own part of the picture, and the other things that it might say.

import { polygon } from "../board/paths.js";
import { clueAt, clueText, inkOf, inksOf } from "../clues.js";
import { button, shape } from "../dom.js";
import { sameLine } from "../grid.js";
import { degreesAlong, distance, framed } from "../photo.js";
import { source } from "../source.js";
import { lineName } from "../words.js";
import { setClue } from "./edits.js";

/** How much of the neighbours shows round a strip, as a share of its thickness. */
const CONTEXT = 0.3;

const stripOf = (picture, line) => picture.strips?.find((strip) => sameLine(strip, line));

/** The crop, in a list that is empty where the picture has no such line. */
export function cropOf(picture, line) {
  const outline = stripOf(picture, line)?.outline;
  if (!outline) return [];
  const [topLeft, topRight, , bottomLeft] = outline;
  const thickness = distance(topLeft, line.line === "row" ? bottomLeft : topRight);
  const frame = {
    points: outline,
    degrees: degreesAlong(topLeft, topRight),
    margin: CONTEXT * thickness,
  };
  const crop = framed(picture, frame, shape("path", { d: polygon(outline) }));
  crop.classList.add("crop", `of-${line.line}`);
  crop.ariaLabel = `${lineName(line)} in the picture`;
  return [crop];
}

/** Fills `box` with a button for each likely reading of the line, but for its present one. */
export function showAlternatives(box, picture, line) {
  const { puzzle, repairs, doubts } = source.value;
  const strip = stripOf(picture, line);
  const repair = repairs.find((repaired) => sameLine(repaired, line));
  const suggested = doubts.find((doubt) => sameLine(doubt, line))?.suggested;
  const likely = [suggested, strip?.clue, repair?.read, ...(strip?.alternatives ?? [])]
    .filter((clue) => clue?.every((run) => inksOf(puzzle).includes(inkOf(run))))
    .map((clue) => [clueText(clue), clue]);
  const others = new Map(likely);
  others.delete(clueText(clueAt(puzzle, line)));
  // A button that is replaced between press and release would lose its click.
  const key = JSON.stringify([[...others.keys()], suggested]);
  if (box.dataset.shown === key) return;
  box.dataset.shown = key;
  const choices = [...others].map(([text, clue]) => {
    const isSuggested = suggested && text === clueText(suggested);
    return button(
      isSuggested ? `Use ${text}` : text,
      () => setClue(line, clue),
      isSuggested ? "primary" : "",
    );
  });
  box.replaceChildren(...(choices.length ? ["Or", ...choices] : []));
}
