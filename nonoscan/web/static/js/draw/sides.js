// @ts-check
// The drawing's size: its width and height, and a line more or less on any side.

/** @import {Cell, Size} from "../types.js" */
import { isInk, sizeOf } from "../grid.js";
import { part } from "../elements.js";
import { info } from "../server.js";
import { sizeFields } from "../size.js";
import { tell } from "../toast.js";
import { count } from "../words.js";
import { drawing, openPicture, redraw, stepThrough } from "./drawing.js";
import { NO_SHIFT, SIDE, reframed } from "./frame.js";

/** @param {{grid: string[]}} picture */
const painted = ({ grid }) => [...grid.join("")].filter(isInk).length;

/** @type {(size: Size, shift?: Cell) => void} */
function resize(size, shift) {
  const before = openPicture();
  redraw(reframed(before, size, shift));
  const after = openPicture();
  const lost = painted(before) - painted(after);
  const act = () => drawing.value?.picture === after && stepThrough("back");
  if (lost) tell(`That cut off ${count(lost, "painted cell")}.`, { label: "Bring them back", act });
}

const showFields = sizeFields("draw", resize);

const buttons = [...part("draw-sides").querySelectorAll("button")].map((button) => {
  const [side, step] = [button.name, Number(button.value)];
  const axis = side === "top" || side === "bottom" ? "row" : "column";
  const shift = side === "top" || side === "left" ? { ...NO_SHIFT, [axis]: step } : NO_SHIFT;
  const length = () => sizeOf(openPicture().grid)[SIDE[axis]] + step;
  button.onclick = () => resize({ ...sizeOf(openPicture().grid), [SIDE[axis]]: length() }, shift);
  return { button, length };
});

export function showSides() {
  showFields(sizeOf(openPicture().grid));
  for (const { button, length } of buttons)
    button.disabled = length() < 1 || length() > info.limits.side;
}
