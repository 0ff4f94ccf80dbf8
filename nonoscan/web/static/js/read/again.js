// @ts-check
// Reading the open puzzle's file again: with corners, with more pictures, or at another page.

/** @import {Puzzle, ReadingOptions, Source} from "../types.js" */
/** @import {Answer} from "./reading.js" */
import { clueAt, clueText } from "../clues.js";
import { linesOf } from "../grid.js";
import { newSource } from "../library/entries.js";
import { slots } from "../library/slots.js";
import { attach, latestFrom } from "../library/store.js";
import { game } from "../play/game.js";
import { source } from "../source.js";
import { tell, warn } from "../toast.js";
import { edit } from "./edits.js";
import { whileReading } from "./opening.js";
import { extract, filesOf, originOf, readingOf } from "./reading.js";
import { recheck, shapeOf, withTyped } from "./recheck.js";

/**
 * Whether corrections and a game that were made for one reading suit the other.
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
function isSamePuzzle(one, other) {
  if (shapeOf(one) !== shapeOf(other)) return false;
  const lines = linesOf(one);
  const alike = lines.filter(
    (line) => clueText(clueAt(one, line)) === clueText(clueAt(other, line)),
  );
  return alike.length > (lines.length * 3) / 4;
}

/**
 * Takes a new reading so that no work is lost: it is carried over, or stays in the library.
 * @param {Source} before
 * @param {Partial<Source>} reading
 */
async function adopt(before, reading) {
  const [old, fresh] = [before.puzzle, reading.puzzle];
  const sameFiles = (reading.files ?? before.files).join() === before.files.join();
  if (!old && sameFiles) return source.update(reading);
  const title = old?.title ?? fresh?.title;
  if (old && fresh && isSamePuzzle(old, fresh)) {
    edit({ ...reading, puzzle: { ...withTyped(fresh, before), title, givens: old.givens } });
    return recheck();
  }
  const puzzle = fresh ? { ...fresh, title } : null;
  if (!before.edited && !game.value) return edit({ ...reading, puzzle });
  const { name, files, origin } = before;
  await slots.puzzle.add({ source: newSource({ name, files, origin, ...reading, puzzle }) });
  tell("This reads as another puzzle. The earlier one, with your work on it, is in the library.");
}

/**
 * Takes another reading of the open puzzle's files.
 * @param {Answer} answer
 */
export const takeReading = (answer) =>
  source.value && adopt(source.value, { ...readingOf(answer), options: source.value.options });

/**
 * @param {ReadingOptions} options
 * @param {File[]} more Further pictures of the same puzzle.
 * @param {string} [less] The attachment of a picture to leave out.
 */
export function readAgain(options, more = [], less = undefined) {
  const asked = source.value;
  if (!asked) return;
  const kept = asked.files.filter((id) => id !== less);
  whileReading(
    asked.name,
    async (/** @type {AbortSignal} */ signal) =>
      extract([...(await filesOf({ ...asked, files: kept })), ...more], options, signal),
    (/** @type {Answer} */ answer) => {
      const before = source.value;
      if (before?.id !== asked.id) return undefined;
      if (!answer.puzzle && before.puzzle && !less)
        return warn("no puzzle was found that way, so the reading stays as it was");
      const files = [...kept, ...more.map((file) => attach({ file }))];
      return adopt(before, { ...readingOf(answer), files, options });
    },
  );
}

/**
 * Opens another page of the file: from the library, with the work on it, if it is there.
 * @param {number} page
 */
export async function turnTo(page) {
  const from = source.value;
  if (!from) return;
  const origin = originOf(from.files[0], page);
  const openKept = async () => {
    const latest = await latestFrom(origin);
    if (latest) slots.puzzle.open(latest);
    return Boolean(latest);
  };
  if (await openKept()) return;
  const { name, files } = from;
  whileReading(
    name,
    async (/** @type {AbortSignal} */ signal) => extract(await filesOf(from), { page }, signal),
    async (/** @type {Answer} */ answer) => {
      // The book may have been read this far meanwhile.
      if (await openKept()) return;
      const reading = { ...readingOf(answer), name, files, origin, options: { page } };
      await slots.puzzle.add({ source: newSource(reading) });
    },
  );
}
