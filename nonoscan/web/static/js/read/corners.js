// Four handles that the user drags onto the corners of a field that was not found.

import { polygon } from "../board/paths.js";
import { shape } from "../dom.js";
import { clamp } from "../grid.js";
import { imageOf, meshCorners } from "../photo.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST_PLACES = [
  [0.3, 0.3],
  [0.8, 0.3],
  [0.8, 0.8],
  [0.3, 0.8],
];
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** In screen pixels: wide enough to be held by its rim, which keeps a finger off the corner. */
const HANDLE_RADIUS = 24;
const SHIFT_STEP = 10;

/** In a mirrored picture the puzzle's own corners go the other way round. */
function clockwise([a, b, c, d]) {
  const mirrored = (b[0] - a[0]) * (d[1] - a[1]) < (b[1] - a[1]) * (d[0] - a[0]);
  return mirrored ? [b, a, d, c] : [a, b, c, d];
}

export class Corners {
  #picture;
  #outline = shape("path", { class: "outline" });
  #handles = NAMES.map((name, index) => this.#makeHandle(name, index));

  constructor(picture, corners) {
    const { width, height, mesh } = (this.#picture = picture);
    const guessed = mesh
      ? clockwise(meshCorners(picture))
      : FIRST_PLACES.map(([x, y]) => [x * width, y * height]);
    this.points = corners?.split(" ").map((point) => point.split(",").map(Number)) ?? guessed;
    const layers = [imageOf(picture), this.#outline, ...this.#handles];
    this.svg = shape("svg", { class: "corners", viewBox: `0 0 ${width} ${height}` }, ...layers);
    new ResizeObserver(() => this.#draw()).observe(this.svg);
  }

  /** The points as the `corners` option spells them. */
  get text() {
    return this.points.map((point) => point.map((value) => value.toFixed(1))).join(" ");
  }

  /** Image pixels for each pixel of the screen. */
  get #scale() {
    return 1 / (this.svg.getScreenCTM()?.a || 1);
  }

  #draw() {
    this.#outline.setAttribute("d", polygon(this.points));
    this.#handles.forEach((handle, index) =>
      handle.setAttribute("transform", `translate(${this.points[index]}) scale(${this.#scale})`),
    );
  }

  /** Moves a corner by so many pixels of the screen. */
  #nudge(index, across, down) {
    const [x, y] = this.points[index];
    this.points[index] = [
      clamp(x + across * this.#scale, 0, this.#picture.width),
      clamp(y + down * this.#scale, 0, this.#picture.height),
    ];
    this.#draw();
  }

  #makeHandle(name, index) {
    const [left, up] = [index % 3 === 0 ? -1 : 1, index < 2 ? -1 : 1];
    const handle = shape(
      "g",
      { class: "handle", tabindex: 0, role: "button", "aria-label": `${name} corner` },
      shape("circle", { r: HANDLE_RADIUS }),
      shape("path", { d: "M-8,0H8M0,-8V8" }),
      shape(
        "g",
        { transform: `translate(${left * 17} ${up * 17})` },
        shape("rect", { x: -9, y: -9, width: 18, height: 18, rx: 9 }),
        shape("text", { "font-size": 12 }, index + 1),
      ),
    );
    let last;
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      last = event;
    };
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      this.#nudge(index, event.x - last.x, event.y - last.y);
      last = event;
    };
    // Browsers ignore touch-action on shapes inside an SVG, and would scroll instead.
    handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    handle.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.#nudge(
        index,
        ...ARROWS[event.key].map((way) => way * (event.shiftKey ? SHIFT_STEP : 1)),
      );
    };
    return handle;
  }
}
