// @ts-check
// After a correction, the server reads the other lines again in its light.

/** @import {Attachment, Line, Puzzle, Source} from "../types.js" */
/** @import {Answer} from "./reading.js" */
import { clueAt, clueText, inksOf, span, withClue } from "../clues.js";
import { button } from "../dom.js";
import { part } from "../elements.js";
import { linesOf, sameLine } from "../grid.js";
import { distance, fitsPuzzle, meshCorners } from "../photo.js";
import { Latest } from "../server.js";
import { source, sourcePicture } from "../source.js";
import { sizeText } from "../words.js";
import { takeReading } from "./again.js";
import { extract, filesOf, findingsOf } from "./reading.js";

/** Reading takes a second or more, so it waits until the typing has stopped. */
const PAUSE_MS = 900;
const LINES = new Intl.ListFormat("en");

const requests = new Latest();
/** The state of the clues that the note on show is about. */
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
  checking = content.length ? keyOf(source.value) : "";
}

/** @param {Puzzle} puzzle */
export const shapeOf = (puzzle) => [puzzle.width, puzzle.height, inksOf(puzzle)].join();

/**
 * Whether two readings have their corners within a cell of each other.
 * @param {any} one
 * @param {any} other
 */
function liesAlike(one, other) {
  const [cell, corners] = [distance(one.mesh[0][0], one.mesh[0][1]), meshCorners(other)];
  return meshCorners(one).every((corner, at) => distance(corner, corners[at]) < cell);
}

/**
 * A reading of another size or turn is only offered, since the game was made for this one.
 * @param {Answer} answer
 */
function offer(answer) {
  const use = button("Use that reading", () => takeReading(answer));
  show(`With this correction the picture reads otherwise, as ${sizeText(answer.puzzle)}. `, use);
}

/**
 * @param {Answer} answer
 * @param {Attachment} picture
 */
function take(answer, picture) {
  const now = source.value;
  if (!now?.puzzle || !answer.puzzle) return show();
  if (shapeOf(answer.puzzle) !== shapeOf(now.puzzle) || !liesAlike(picture, answer))
    return offer(answer);
  const { rows, columns } = withTyped(answer.puzzle, now);
  const isTyped = (/** @type {Line} */ line) => now.checked.some((other) => sameLine(line, other));
  const findings = findingsOf(answer);
  // A line that was dealt with keeps its card, which shows how that went. A typo comes first.
  const merged = (/** @type {"doubts" | "repairs"} */ kind) => [
    ...findings[kind].filter(isTyped),
    ...now[kind].filter(
      (line) => isTyped(line) && !findings[kind].some((at) => sameLine(at, line)),
    ),
    ...findings[kind].filter((line) => !isTyped(line)),
  ];
  const puzzle = { ...now.puzzle, rows, columns };
  const changed = linesOf(puzzle)
    .filter((line) => clueText(clueAt(puzzle, line)) !== clueText(clueAt(now.puzzle, line)))
    .map(({ line, number }) => `${line} ${number}`);
  source.update({ ...findings, doubts: merged("doubts"), repairs: merged("repairs"), puzzle });
  show(...(changed.length ? [`Your correction also changed ${LINES.format(changed)}.`] : []));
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
  requests.run({
    delay: PAUSE_MS,
    ask: async (/** @type {AbortSignal} */ signal) =>
      extract(await filesOf(asked), { ...asked.options, fixes }, signal),
    done: (/** @type {Answer} */ answer) => take(answer, picture),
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
