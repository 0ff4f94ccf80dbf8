// Making a file, or a puzzle from elsewhere on the page, the open puzzle.

import { byId } from "../dom.js";
import { blobOf } from "../download.js";
import { EMPTY, withCells } from "../grid.js";
import { keepPicture } from "../pictures.js";
import { game } from "../play/game.js";
import { Latest, upload } from "../server.js";
import { openSource, source, sourcePicture } from "../source.js";
import { go } from "../tabs.js";
import { tell, warn } from "../toast.js";

const dialog = byId("opening");
const requests = new Latest();

/** Opens a puzzle and goes to a tab. Where that ends earlier work, it can be taken back. */
export async function replaceSource(tab, details, picture) {
  const before = { source: source.value, game: game.value, picture: await sourcePicture() };
  openSource(details, picture);
  go(tab);
  const played = before.game?.source === before.source?.id && before.game?.history.past.length;
  if (!played && !before.source?.edited) return;
  const act = () => {
    keepPicture("source", before.picture);
    game.set(before.game);
    source.set(before.source);
  };
  tell("This replaced the puzzle that you were working on.", { label: "Bring it back", act });
}

/** `options` are those of /api/extract: page, size and corners. */
export function openFile(file, options = {}) {
  byId("opening-name").textContent = file.name;
  if (!dialog.open) dialog.showModal();
  requests.run({
    ask: (signal) => upload("extract", file, options, signal),
    done: (answer) => {
      dialog.close();
      return take(answer, file, options);
    },
    failed: (error) => {
      dialog.close();
      warn(error);
    },
  });
}

function take({ image, mesh, strips, unsure_marks: unsure, marks, ...reading }, file, options) {
  const doubted = unsure.map((cell) => ({ ...cell, value: EMPTY }));
  const details = { ...reading, name: file.name, marks: marks && withCells(marks, doubted) };
  const pixels = image && { ...image, image: blobOf(image.data, image.type), data: undefined };
  const picture = { file, mesh, strips, corners: options.corners, ...pixels };
  return replaceSource("read", { ...details, page: Number(options.page ?? 1) }, picture);
}

byId("opening-cancel").onclick = dialog.oncancel = () => {
  requests.cancel();
  dialog.close();
};
