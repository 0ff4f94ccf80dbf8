// Drawing from an uploaded picture, with sliders for its size, threshold and colours.

import { button, byId, onFile } from "../dom.js";
import { sizeOf } from "../grid.js";
import { attach, loadAttachment } from "../library/store.js";
import { showNotices } from "../notices.js";
import { Latest, Refusal, upload } from "../server.js";
import { tell } from "../toast.js";
import { sentence, sizeText } from "../words.js";
import { addDrawing, drawing, isBlank, redraw } from "./drawing.js";
import { baseOf, retraced } from "./touches.js";

/** A slider that is still moving sends nothing. */
const PAUSE_MS = 200;
const MIDDLE_GREY = 128;

const USUAL_SIZE = { width: 20, height: 20 };

const requests = new Latest();
const control = (name) => byId(`trace-${name}`);
const tracing = () => drawing.value.picture.tracing;
/** While the server works: the sliders' options, and the tracing that they are to change. */
let wanted = null;

/** A drawing that has anything in it stays in the library, and the picture starts another. */
export function startFromPicture(file) {
  wanted = null;
  byId("draw-board").ariaBusy = true;
  requests.run({
    ask: (signal) => upload("trace", file, {}, signal),
    done: (traced) => {
      showError("");
      const { picture } = drawing.value;
      const first = { options: {}, natural: null, base: null, touches: [] };
      const next = retraced(picture, { ...first, id: attach({ file }) }, traced);
      if (isBlank(picture)) redraw(next);
      else addDrawing(next, "");
    },
    failed: (error, passing) => showError(error, passing && (() => startFromPicture(file))),
  });
}

function setOptions(options) {
  const before = tracing();
  wanted = { options, before };
  byId("draw-board").ariaBusy = true;
  showSliders();
  requests.run({
    delay: PAUSE_MS,
    ask: async (signal) => {
      const { file } = (await loadAttachment(before.id)) ?? {};
      if (!file) throw new Refusal("the library doesn't have this picture; choose it again");
      const trace = (query) => upload("trace", file, query, signal);
      // The first release kept no base, so what was done by hand shows only against a new one.
      return [
        before.base ?? baseOf(await trace(firstQuery(before))),
        await trace(queryFor(options)),
      ];
    },
    done: ([base, traced]) => {
      showError("");
      const { picture } = drawing.value;
      const next = retraced(picture, { ...before, base, options }, traced);
      redraw(next);
      if (next.revealed.length < picture.revealed.length)
        tell("The cells that were revealed are hidden at this size. Undo brings them back.");
    },
    failed: (error, passing) => showError(error, passing && (() => setOptions(options))),
  });
}

/** This shape, with so many cells along its longer side. */
function sizeFor({ width, height }, side) {
  const cells = (length) => Math.max(1, Math.round((length * side) / Math.max(width, height)));
  return { width: cells(width), height: cells(height) };
}

/** The server finds the shape, which changes with what the threshold leaves of the picture. */
const queryFor = ({ side, colors = 1, ...shading }) => ({
  ...(side && { side }),
  ...(colors > 1 ? { colors } : shading),
});

/** What the first release asked for. */
function firstQuery({ natural, options: { side, ...rest } }) {
  const { width, height } = sizeFor(natural ?? USUAL_SIZE, side);
  return { ...(side && { size: `${width}x${height}` }), ...queryFor(rest) };
}

function showError(error, again) {
  wanted = null;
  byId("draw-board").ariaBusy = false;
  control("error").hidden = !error;
  const offer = again ? [button("Try again", again)] : [];
  control("error").replaceChildren(error && `${sentence(error)} `, ...offer);
  showSliders();
}

const currentOptions = () => wanted?.options ?? tracing().options;

function showSliders() {
  byId("trace").hidden = control("auto").hidden = !tracing();
  showNotices(control("notes"), tracing()?.notes ?? [], "warn");
  if (!tracing()) return;
  const options = currentOptions();
  const { threshold, colors = 1, invert } = options;
  const resizing = options.side && options.side !== tracing().options.side;
  const now = sizeOf(drawing.value.picture.grid);
  const frame = tracing().base?.frame ?? now;
  const size = resizing ? sizeFor(frame, options.side) : now;
  const side = options.side ?? Math.max(frame.width, frame.height);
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

const adjust = (changes) => setOptions({ ...currentOptions(), ...changes });

control("size").oninput = ({ target }) => adjust({ side: target.valueAsNumber });
control("threshold").oninput = ({ target }) => adjust({ threshold: target.valueAsNumber });
control("colors").oninput = ({ target }) => adjust({ colors: target.valueAsNumber });
control("invert").onchange = ({ target }) => adjust({ invert: target.checked });
control("auto").onclick = () => setOptions({});
onFile(control("choose"), control("file"), startFromPicture);
drawing.watch(() => {
  // Undo, or another drawing, has overtaken the sliders.
  if (wanted && wanted.before !== tracing()) requests.cancel();
  else if (wanted || control("error").hidden) return showSliders();
  showError("");
});
showSliders();
