// Making a file, or a puzzle from elsewhere on the page, the open puzzle.

import { byId } from "../dom.js";
import { isBackup, restore } from "../library/backup.js";
import { newSource } from "../library/entries.js";
import { slots } from "../library/slots.js";
import { attach, latestFrom } from "../library/store.js";
import { Latest } from "../server.js";
import { go } from "../tabs.js";
import { warn } from "../toast.js";
import { addFiles, addTheRest } from "./batch.js";
import { extract, originOf, readingOf } from "./reading.js";

const dialog = byId("opening");
const requests = new Latest();

/** Adds a puzzle to the library, opens it and goes to a tab. */
export function addSource(tab, details) {
  const saving = slots.puzzle.add({ source: newSource(details) });
  go(tab);
  return saving;
}

/** Plays the open drawing's puzzle. An unchanged one goes back to the game that was begun on it. */
export async function playDrawing(puzzle) {
  const { id, versions } = slots.drawing.entry;
  const origin = JSON.stringify([id, versions]);
  const kept = await latestFrom(origin);
  if (!kept) return addSource("play", { puzzle, origin });
  slots.puzzle.open(kept);
  go("play");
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
      const id = attach({ file });
      const details = { name: file.name, files: [id], origin: originOf(id, 1) };
      await addSource("read", { ...readingOf(answer), ...details, options: { page: 1 } });
      addTheRest(file, id, answer);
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
