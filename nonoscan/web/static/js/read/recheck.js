// @ts-check
// After a correction, the server reads the other lines again in its light.

/** @import {Line, Puzzle, Source} from "../types.js" */
/** @import {Answer} from "./reading.js" */
import { clueAt, clueText, inksOf, span, withClue } from "../clues.js";
import { button } from "../dom.js";
import { part } from "../elements.js";
import { sameLine } from "../grid.js";
import { fitsPuzzle } from "../photo.js";
import { Latest } from "../server.js";
import { source, sourcePicture } from "../source.js";
import { extract, filesOf, findingsOf } from "./reading.js";

/** Reading takes a second or more, so it waits until the typing has stopped. */
const PAUSE_MS = 900;

const requests = new Latest();
/** The state of the clues that is being checked. */
let checking = "";

/** @param {Source | null | undefined} state */
const keyOf = (state) =>
  JSON.stringify([
    state?.id,
    state?.picture,
    state?.puzzle?.rows,
    state?.puzzle?.columns,
    state?.checked,
  ]);

/**
 * The puzzle, with the lines that the user has typed or confirmed.
 * @param {Puzzle} puzzle
 * @param {Source} typed
 * @returns {Puzzle}
 */
export const withTyped = (puzzle, typed) =>
  typed.checked.reduce((so, line) => withClue(so, line, clueAt(typed.puzzle, line)), puzzle);

/** @param {(string | Node)[]} content */
function show(...content) {
  part("read-recheck").replaceChildren(...content);
  if (content.length === 0) checking = "";
}

/** @param {Answer} answer */
function take(answer) {
  const now = source.value;
  const shape = (/** @type {Puzzle} */ puzzle) =>
    [puzzle.width, puzzle.height, inksOf(puzzle)].join();
  if (!now?.puzzle || !answer.puzzle || shape(answer.puzzle) !== shape(now.puzzle)) return;
  const { rows, columns } = withTyped(answer.puzzle, now);
  const isTyped = (/** @type {Line} */ line) => now.checked.some((other) => sameLine(line, other));
  const findings = findingsOf(answer);
  // A line that was dealt with keeps its card, which shows how that went.
  const merged = (/** @type {"doubts" | "repairs"} */ kind) => [
    ...now[kind].filter(isTyped),
    ...findings[kind].filter((line) => !isTyped(line)),
  ];
  const puzzle = { ...now.puzzle, rows, columns };
  source.update({ ...findings, doubts: merged("doubts"), repairs: merged("repairs"), puzzle });
}

export async function recheck() {
  const picture = await sourcePicture();
  const asked = source.value;
  const puzzle = asked?.puzzle;
  if (!puzzle || !asked.files.length || !asked.checked.length || !fitsPuzzle(picture, puzzle))
    return;
  const room = (/** @type {Line} */ { line }) => (line === "row" ? puzzle.width : puzzle.height);
  if (asked.checked.some((line) => span(clueAt(puzzle, line)) > room(line))) return;
  const fixes = asked.checked
    .map((line) => `${line.line} ${line.number}: ${clueText(clueAt(puzzle, line))}`)
    .join(";");
  show("Reading the other clues again…");
  checking = keyOf(asked);
  requests.run({
    delay: PAUSE_MS,
    ask: async (/** @type {AbortSignal} */ signal) =>
      extract(await filesOf(asked), { ...asked.options, fixes }, signal),
    done: (/** @type {Answer} */ answer) => {
      show();
      take(answer);
    },
    // A refusal means that the clues have left the picture behind, as with colours of their own.
    failed: (/** @type {string} */ _, /** @type {unknown} */ again) =>
      again
        ? show("The other clues couldn't be read again. ", button("Try again", recheck))
        : show(),
  });
}

source.watch(() => {
  if (!checking || checking === keyOf(source.value)) return;
  requests.cancel();
  show();
});
