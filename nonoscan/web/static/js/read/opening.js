// Making a file, or a puzzle from elsewhere on the page, the open puzzle.

import { byId } from "../dom.js";
import { isBackup, restore } from "../library/backup.js";
import { cardOf, newId, newSource } from "../library/entries.js";
import { alike } from "../library/finding.js";
import { offerKept, openKept } from "../library/resuming.js";
import { slots } from "../library/slots.js";
import { attach, latestFrom } from "../library/store.js";
import { Latest } from "../server.js";
import { go } from "../tabs.js";
import { warn } from "../toast.js";
import { addFiles, addTheRest } from "./batch.js";
import { edit } from "./edits.js";
import { extract, originOf, readingOf } from "./reading.js";

const dialog = byId("opening");
const requests = new Latest();

/** Adds a puzzle to the library, opens it and goes to a tab. */
export function addSource(tab, details) {
  const saving = slots.puzzle.add({ source: newSource(details) });
  go(tab);
  return saving;
}

/** The card of the puzzle with these clues that was changed last. */
const cardLike = async (puzzle) => (puzzle ? (await alike(puzzle)).map(cardOf)[0] : undefined);

/** Plays a puzzle, and offers to go on with its game if it has one. */
export async function playPuzzle(details) {
  const card = await cardLike(details.puzzle);
  const another = () => addSource("play", details);
  if (card) offerKept(card, { goOn: () => openKept(card), another });
  else await another();
}

/** Plays the open drawing's puzzle, in the entry that was made for it before. */
export async function playDrawing(puzzle) {
  const { id, versions } = slots.drawing.entry;
  const details = { puzzle, origin: `drawing ${id}`, drawn: JSON.stringify(versions) };
  const kept = await latestFrom(details.origin);
  if (!kept) return playPuzzle(details);
  const isChanged = kept.source.drawn !== details.drawn;
  const goOn = () => {
    slots.puzzle.open(kept);
    if (isChanged) edit({ puzzle, drawn: details.drawn });
    go("play");
  };
  if (!isChanged || !(kept.game || kept.source.edited)) return goOn();
  const note = "The drawing has changed since. To go on, your marks are kept under the new clues.";
  offerKept(cardOf(kept), { goOn, another: () => addSource("play", details), note });
}

/** Shows the dialog until `ask(signal)` has answered, and `take(answer)` has stored that. */
export function whileReading(name, ask, take) {
  byId("opening-name").textContent = name;
  if (!dialog.open) dialog.showModal();
  requests.run({
    ask,
    done: async (answer) => {
      await take(answer);
      dialog.close();
    },
    failed: (error, again) => {
      dialog.close();
      warn(error, again && (() => whileReading(name, ask, take)));
    },
  });
}

function openFile(file) {
  whileReading(
    file.name,
    (signal) => extract([file], {}, signal),
    async (answer) => {
      const another = async () => {
        const id = attach({ file });
        const details = { name: file.name, files: [id], origin: originOf(id, 1) };
        await addSource("read", { ...readingOf(answer), ...details, options: { page: 1 } });
        addTheRest(file, { id, attached: true }, answer);
      };
      const card = await cardLike(answer.puzzle);
      if (!card) return another();
      const goOn = async () => {
        await openKept(card);
        addTheRest(file, { id: newId(), attached: false }, answer);
      };
      offerKept(card, { goOn, another });
    },
  );
}

/** One file is opened. Several go into the library, as does a library that was saved to a file. */
export async function openFiles(...files) {
  const backups = await Promise.all(files.map(isBackup));
  if (files.length === 1 && !backups[0]) return openFile(files[0]);
  go("library");
  addFiles(files.filter((_, index) => !backups[index]));
  for (const file of files.filter((_, index) => backups[index])) await restore(file);
}

byId("opening-cancel").onclick = dialog.oncancel = () => {
  requests.cancel();
  dialog.close();
};
