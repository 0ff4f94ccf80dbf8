// Mouse, pen and touch. One pointer draws a stroke; two fingers move and zoom the board.

const RIGHT_BUTTON = 2;
const MIDDLE_BUTTON = 1;
/** Wheel travel, in pixels, that doubles the zoom. */
const WHEEL_DOUBLING = 300;

export function followPointers(strokes) {
  const { board } = strokes;
  const { svg } = board.field;
  /** The pointer that draws the stroke. */
  let drawing;
  /** What was really pressed. Browsers move a tap, and its target, towards what looks tappable. */
  let pressed;
  const notePress = ({ x, y }) => (pressed = document.elementFromPoint(x, y));
  board.sheet.addEventListener("pointerdown", notePress, { capture: true });

  svg.addEventListener("pointerdown", (event) => {
    if (event.button === MIDDLE_BUTTON || !event.isPrimary || pressed?.closest(".band")) return;
    svg.setPointerCapture(event.pointerId);
    drawing = event.pointerId;
    strokes.readout.byTouch = event.pointerType !== "mouse";
    const aimedAt = board.puzzle;
    // A size that is being typed counts once its field is left, and that moves the cells.
    if (document.activeElement?.matches("input")) document.activeElement.blur();
    if (
      !svg.contains(document.elementFromPoint(event.clientX, event.clientY)) &&
      board.puzzle !== aimedAt
    )
      return;
    strokes.moveTo(board.cellAt(event));
    strokes.begin(event.button === RIGHT_BUTTON || event.shiftKey ? "other" : "main");
  });

  svg.addEventListener("pointermove", (event) => {
    const hovers = event.pointerType !== "touch";
    if (!hovers && !strokes.active) return;
    strokes.moveTo(board.cellAt(event));
    strokes.measure();
  });

  svg.addEventListener("pointerup", ({ pointerId }) => pointerId === drawing && strokes.end());
  svg.addEventListener("pointercancel", () => strokes.cancel());
  svg.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") strokes.leave();
  });
  // A tap on a clue spells it out, and marks no cell.
  board.sheet.addEventListener("click", () => {
    const strip = pressed?.closest(".band > div");
    if (!strip) return;
    const line = strip.parentNode.matches(".rows") ? "row" : "column";
    const place = (child) => [...child.parentNode.children].indexOf(child);
    const number = place(strip) + 1;
    strokes.tapClue({ line, number }, pressed === strip ? undefined : place(pressed));
  });
  svg.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoomByWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    board.zoomBy(2 ** (-event.deltaY / WHEEL_DOUBLING), event);
  };
  board.window.addEventListener("wheel", zoomByWheel, { passive: false });
  followFingers(strokes);
}

/** Fingers are followed all over the page: a second one calls off a stroke, wherever it lands. */
function followFingers(strokes) {
  const { board } = strokes;
  const fingers = new Map();
  let onBoard = false;

  // Despite `touch-action: none`, a flick starts an unseen fling in Chromium, and the next tap
  // only stops that. It clicks nothing.
  board.sheet.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    if (event.isPrimary) fingers.clear();
    else strokes.cancel();
    onBoard = (onBoard && !event.isPrimary) || event.composedPath().includes(board.sheet);
    fingers.set(event.pointerId, event);
  });

  addEventListener("pointermove", (event) => {
    if (!onBoard || !fingers.has(event.pointerId)) return;
    const before = pinch(fingers);
    fingers.set(event.pointerId, event);
    if (strokes.active) return;
    const after = pinch(fingers);
    const { scrollHeight, clientHeight } = board.window;
    if (fingers.size > 1) board.zoomBy(after.spread / before.spread, before);
    else if (scrollHeight <= clientHeight) scrollBy(0, before.y - after.y);
    board.window.scrollBy(before.x - after.x, before.y - after.y);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));
  }
}

function pinch(fingers) {
  const [one, other = one] = fingers.values();
  return {
    x: (one.x + other.x) / 2,
    y: (one.y + other.y) / 2,
    spread: Math.hypot(one.x - other.x, one.y - other.y) || 1,
  };
}
