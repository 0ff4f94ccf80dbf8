// The user's picture as an SVG, in the coordinates of the image that the server read.

import { shape } from "./dom.js";

/** The room left round a puzzle, as a share of its size. */
const MARGIN = 0.04;
let linked = {};

export function imageOf(picture) {
  if (linked.image !== picture.image) {
    URL.revokeObjectURL(linked.href);
    linked = { image: picture.image, href: URL.createObjectURL(picture.image) };
  }
  const { width, height } = picture;
  return shape("image", { href: linked.href, width, height, preserveAspectRatio: "none" });
}

export const placeOn =
  ({ mesh }) =>
  (down, across) =>
    mesh[down][across];

export const meshCorners = ({ mesh }) => [
  mesh[0][0],
  mesh[0].at(-1),
  mesh.at(-1).at(-1),
  mesh.at(-1)[0],
];

/** The field's edge, crossing by crossing, so that it follows a curled page. */
export const meshOutline = ({ mesh }) => [
  ...mesh[0],
  ...mesh.map((row) => row.at(-1)),
  ...mesh.at(-1).toReversed(),
  ...mesh.map((row) => row[0]).toReversed(),
];

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

export const degreesAlong = ([x1, y1], [x2, y2]) => (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;

/** Whether the picture's geometry still describes the puzzle, which the user may have resized. */
export const fitsPuzzle = ({ mesh }, { width, height }) =>
  mesh?.length === height + 1 && mesh[0].length === width + 1;

/** The picture with layers on it, turned back by `degrees` and cut to the points and a margin. */
export function framed(picture, { points, degrees, margin }, ...layers) {
  const turn = new DOMMatrix().rotate(-degrees);
  const turned = points.map(([x, y]) => turn.transformPoint({ x, y }));
  const [[left, width], [top, height]] = ["x", "y"].map((axis) => {
    const values = turned.map((point) => point[axis]);
    const least = Math.min(...values) - margin;
    return [least, Math.max(...values) + margin - least];
  });
  const content = shape("g", { transform: `rotate(${-degrees})` }, imageOf(picture), ...layers);
  // The inner SVG cuts off what lies outside, even where the outer one has room to spare.
  const cut = shape(
    "svg",
    { width, height, viewBox: `${left} ${top} ${width} ${height}` },
    content,
  );
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" }, cut);
}

/** The part of the picture that holds the puzzle, upright to the nearest quarter turn. */
export function puzzlePhoto(picture, label, ...layers) {
  const corners = meshCorners(picture);
  const frame = {
    points: [...meshOutline(picture), ...picture.strips.flatMap(({ outline }) => outline)],
    degrees: Math.round(degreesAlong(corners[0], corners[1]) / 90) * 90,
    margin: MARGIN * distance(corners[0], corners[2]),
  };
  const photo = framed(picture, frame, ...layers);
  photo.ariaLabel = label;
  return photo;
}
