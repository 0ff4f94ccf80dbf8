// Drawing from an uploaded picture, with sliders for its size, threshold and colours.

import { byId, onFile } from "../dom.js";
import { sizeOf } from "../grid.js";
import { findPicture, keepPicture, newId } from "../pictures.js";
import { Saved } from "../saved.js";
import { Latest, upload } from "../server.js";
import { sentence, sizeText } from "../words.js";
import { drawFrom } from "./drawing.js";

/** A slider that is still moving sends nothing. */
const PAUSE_MS = 200;
const MIDDLE_GREY = 128;

const USUAL_SIZE = { width: 20, height: 20 };

/** Null, or {id, options, natural}: the picture, the sliders that were moved, and its own size. */
const traced = new Saved("trace", null);
const requests = new Latest();
const control = (name) => byId(`trace-${name}`);

export function startFromPicture(file) {
  const id = newId();
  keepPicture("trace", { id, file });
  traced.set({ id, options: {}, natural: null });
  trace(0);
}

export function forgetPicture() {
  requests.cancel();
  traced.set(null);
  showError("");
}

async function trace(delay) {
  const { id, options } = traced.value;
  const picture = await findPicture("trace", id);
  if (!picture) return forgetPicture();
  byId("draw-board").ariaBusy = true;
  requests.run({
    delay,
    ask: (signal) => upload("trace", picture.file, queryFor(options), signal),
    done: ({ grid, ...palette }) => {
      showError("");
      drawFrom(grid, palette);
      if (!traced.value.natural && !options.side) traced.update({ natural: sizeOf(grid) });
    },
    failed: showError,
  });
}

/** The picture's own shape, with this many cells along its longer side. */
function sizeFor(side) {
  const { width, height } = traced.value.natural ?? USUAL_SIZE;
  const scale = side ? side / Math.max(width, height) : 1;
  const cells = (length) => Math.max(1, Math.round(length * scale));
  return { width: cells(width), height: cells(height) };
}

function queryFor({ side, colors = 1, ...shading }) {
  const { width, height } = sizeFor(side);
  return { ...(side && { size: `${width}x${height}` }), ...(colors > 1 ? { colors } : shading) };
}

function showError(error) {
  byId("draw-board").ariaBusy = false;
  control("error").hidden = !error;
  control("error").textContent = error && sentence(error);
}

function setOptions(options) {
  traced.update({ options });
  trace(PAUSE_MS);
}

function showSliders() {
  byId("trace").hidden = control("auto").hidden = !traced.value;
  if (!traced.value) return;
  const { options } = traced.value;
  const { threshold, colors = 1, invert } = options;
  const size = sizeFor(options.side);
  const side = Math.max(size.width, size.height);
  control("size").max = Math.max(control("size").max, side);
  control("size").value = side;
  control("size-value").value = sizeText(size);
  control("threshold").value = threshold ?? MIDDLE_GREY;
  control("threshold-value").value = threshold ?? "auto";
  control("colors").value = colors;
  control("colors-value").value = colors > 1 ? colors : "black";
  control("invert").checked = Boolean(invert);
  control("threshold").disabled = control("invert").disabled = colors > 1;
  control("auto").disabled = Object.keys(options).length === 0;
}

const adjust = (changes) => setOptions({ ...traced.value.options, ...changes });

control("size").oninput = ({ target }) => adjust({ side: target.valueAsNumber });
control("threshold").oninput = ({ target }) => adjust({ threshold: target.valueAsNumber });
control("colors").oninput = ({ target }) => adjust({ colors: target.valueAsNumber });
control("invert").onchange = ({ target }) => adjust({ invert: target.checked });
control("auto").onclick = () => setOptions({});
onFile(control("choose"), control("file"), startFromPicture);
traced.watch(showSliders);
showSliders();
