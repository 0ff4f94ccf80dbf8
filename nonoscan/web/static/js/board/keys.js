// The keyboard. Arrows move the cursor, and moving with an action's key held is a drag.

const ACTIONS = { " ": "main", enter: "main", x: "other", delete: "erase", backspace: "erase" };
const MOVES = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-5, 0],
  pagedown: [5, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
};

export function followKeys(strokes) {
  const { board } = strokes;
  const { svg } = board.field;

  function move([down, across]) {
    strokes.moveTo({ row: strokes.cursor.row + down, column: strokes.cursor.column + across });
    board.reveal([strokes.cursor]);
    strokes.announce();
  }

  svg.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "escape") strokes.cancel();
    if (!(key in MOVES || key in ACTIONS)) return;
    event.preventDefault();
    board.host.classList.add("by-keyboard");
    strokes.readout.byTouch = false;
    if (key in MOVES) move(MOVES[key]);
    else if (!event.repeat && !strokes.active) strokes.begin(ACTIONS[key]);
    strokes.measure();
  });

  svg.addEventListener("keyup", ({ key }) => {
    if (!(key.toLowerCase() in ACTIONS)) return;
    strokes.end();
    strokes.announce();
  });

  svg.addEventListener("pointerdown", () => board.host.classList.remove("by-keyboard"));
  svg.addEventListener("blur", () => strokes.end());
  // On the window rather than the SVG, where a focus listener would change how browsers tab.
  board.window.addEventListener("focusin", () => {
    if (!board.puzzle || !svg.matches(":focus-visible")) return;
    board.host.classList.add("by-keyboard");
    move([0, 0]);
  });
}
