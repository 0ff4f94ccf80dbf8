// A pair of fields for a puzzle's width and height.

import { byId } from "./dom.js";
import { clamp } from "./grid.js";
import { info } from "./server.js";

/** Calls `resize({width, height})` on a change. Returns a function that shows a size. */
export function sizeFields(prefix, resize) {
  const fields = ["width", "height"].map((side) => byId(`${prefix}-${side}`));
  let shown;
  const read = (field, before) =>
    field.value === "" ? before : clamp(Math.round(field.value), 1, info.limits.side);
  for (const field of fields) {
    field.max = info.limits.side;
    field.onchange = () => {
      const size = { width: read(fields[0], shown.width), height: read(fields[1], shown.height) };
      shown = null;
      resize(size);
    };
  }
  return ({ width, height }) => {
    // An unchanged size leaves alone a number that is half typed.
    if (width !== shown?.width) fields[0].value = width;
    if (height !== shown?.height) fields[1].value = height;
    shown = { width, height };
  };
}
