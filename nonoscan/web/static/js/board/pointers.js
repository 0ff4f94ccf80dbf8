// Mouse, pen and touch. One pointer draws a stroke; two fingers move and zoom the board.

const RIGHT_BUTTON = 2;
const MIDDLE_BUTTON = 1;
/** Wheel travel, in pixels, that doubles the zoom. */
const WHEEL_DOUBLING = 300;

export function followPointers(strokes) {
  const { board } = strokes;
  const { svg } = board.field;
  const down = new Map();

  svg.addEventListener("pointerdown", (event) => {
    if (event.button === MIDDLE_BUTTON) return;
    svg.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) return strokes.cancel();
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
    if (down.size < 2) {
      if (down.has(event.pointerId)) down.set(event.pointerId, event);
      return strokes.moveTo(board.cellAt(event));
    }
    const before = pinch(down);
    down.set(event.pointerId, event);
    const after = pinch(down);
    board.zoomBy(after.spread / before.spread, before);
    board.window.scrollBy(before.x - after.x, before.y - after.y);
  });

  svg.addEventListener("pointerup", ({ pointerId }) => {
    if (down.delete(pointerId)) strokes.end();
  });
  svg.addEventListener("pointercancel", ({ pointerId }) => {
    if (down.delete(pointerId)) strokes.cancel();
  });
  svg.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") strokes.leave();
  });
  // A tap on a clue spells it out, and marks nothing.
  board.sheet.addEventListener("click", ({ target }) => {
    const strip = target.closest(".band > div");
    if (!strip) return;
    const line = strip.parentNode.matches(".rows") ? "row" : "column";
    strokes.moveTo({
      ...strokes.cursor,
      [line]: [...strip.parentNode.children].indexOf(strip) + 1,
    });
  });
  svg.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoomByWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    board.zoomBy(2 ** (-event.deltaY / WHEEL_DOUBLING), event);
  };
  board.window.addEventListener("wheel", zoomByWheel, { passive: false });
}

function pinch(down) {
  const [one, other] = down.values();
  return {
    x: (one.x + other.x) / 2,
    y: (one.y + other.y) / 2,
    spread: Math.hypot(one.x - other.x, one.y - other.y) || 1,
  };
}
