// The picture with what was read over it: the field's outline, and each number in its place.

import { polygon } from "../board/paths.js";
import { clueAt, clueText, inkOf, numberOf } from "../clues.js";
import { shape } from "../dom.js";
import { sameLine } from "../grid.js";
import { textOn } from "../inks.js";
import { degreesAlong, distance, meshOutline, puzzlePhoto } from "../photo.js";
import { source, suspicion } from "../source.js";
import { lineName } from "../words.js";
import { showRings } from "./rings.js";

/** A label's height and a digit's width, as shares of the strip's thickness and of that height. */
const LABEL_HEIGHT = 0.78;
const DIGIT_WIDTH = 0.6;

const between = ([x1, y1], [x2, y2], share = 0.5) => [
  x1 + (x2 - x1) * share,
  y1 + (y2 - y1) * share,
];

export class Overlay {
  #host;
  #choose;
  #picture;
  #strips = [];
  #rings;

  /** `choose(line)` is called when a line's clue is clicked. */
  constructor(host, choose) {
    this.#host = host;
    this.#choose = choose;
  }

  show(picture, current) {
    if (picture !== this.#picture || !this.#strips[0]?.group.isConnected) this.#build(picture);
    const { puzzle } = source.value;
    showRings(this.#rings, picture);
    for (const drawn of this.#strips) {
      const { strip, group, numbers } = drawn;
      const clue = clueAt(puzzle, strip) ?? [];
      const chosen = current && sameLine(current, strip) ? "current" : "";
      group.setAttribute("class", `strip ${suspicion(strip) ?? ""} ${chosen}`);
      const key = `${clueText(clue)} ${Object.values(puzzle.colors)}`;
      if (key !== drawn.key)
        numbers.replaceChildren(...labels(strip, clue, puzzle.colors, picture));
      drawn.key = key;
    }
  }

  #build(picture) {
    this.#picture = picture;
    this.#strips = picture.strips.map((strip) => {
      const numbers = shape("g", { class: "number" });
      const area = shape("path", { class: "area", d: polygon(strip.outline) });
      const group = shape("g", {}, shape("title", {}, lineName(strip)), area, numbers);
      group.onclick = () => this.#choose(strip);
      return { strip, group, numbers };
    });
    const outline = shape("path", { class: "outline", d: polygon(meshOutline(picture)) });
    const groups = this.#strips.map(({ group }) => group);
    this.#rings = shape("g");
    this.#host.replaceChildren(
      puzzlePhoto(picture, "The picture, and what was read", outline, ...groups, this.#rings),
    );
  }
}

function labels(strip, clue, colors, { mesh }) {
  const [topLeft, topRight, bottomRight, bottomLeft] = strip.outline;
  const isRow = strip.line === "row";
  const ends = isRow
    ? [between(topLeft, bottomLeft), between(topRight, bottomRight)]
    : [between(topLeft, topRight), between(bottomLeft, bottomRight)];
  const thickness = distance(topLeft, isRow ? bottomLeft : topRight);
  const centers =
    strip.numbers.length === clue.length
      ? strip.numbers.map((box) => between(box[0], box[2]))
      : evenPlaces(ends, clue.length, thickness, mesh[mesh.length >> 1][mesh[0].length >> 1]);
  const closest = Math.min(...centers.slice(1).map((center, at) => distance(center, centers[at])));
  const height = Math.min(thickness * LABEL_HEIGHT, isRow ? closest * 1.3 : closest);
  const degrees = degreesAlong(topLeft, topRight);
  return clue.map((run, index) => label(run, centers[index], height, degrees, colors[inkOf(run)]));
}

/** Places for a clue with more or fewer runs than were found: side by side, next to the field. */
function evenPlaces([start, end], runs, thickness, fieldCenter) {
  const step = Math.min(thickness / distance(start, end), 1 / runs);
  const first = distance(end, fieldCenter) < distance(start, fieldCenter) ? 1 - runs * step : 0;
  return Array.from({ length: runs }, (_, at) => between(start, end, first + (at + 0.5) * step));
}

function label(run, [x, y], height, degrees, color) {
  const digits = numberOf(run);
  const width = height * (DIGIT_WIDTH * digits.length + 0.1);
  const plate = shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 6 });
  const text = shape("text", { "font-size": height * 0.9 }, digits);
  if (color) [plate.style.fill, text.style.fill] = [color, textOn(color)];
  return shape("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, plate, text);
}
