// @ts-check
// Takes over what the first release stored: one puzzle with its game, and one drawing.
//
// Its records are {version: 1, value} in localStorage, and its pictures are in the database
// "nonoscan". They are left as they are, so that release still finds them. If it changes them, they
// are taken over again, as further entries.

/** @import {Attachment, Entry, Parts} from "../types.js" */
import { isEntry } from "./checks.js";
import { lookUp, resultOf, transact } from "./database.js";
import { newEntry, newSource } from "./entries.js";
import { attach, save, storageTrouble } from "./store.js";

/**
 * @param {string} name
 * @returns {any}
 */
function oldRecord(name) {
  try {
    const { version, value } = JSON.parse(localStorage[`nonoscan.${name}`]);
    return version === 1 ? value : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | undefined} id
 * @returns {Promise<Attachment | undefined>}
 */
async function oldPicture(name, id) {
  try {
    const opening = indexedDB.open("nonoscan");
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const database = await resultOf(opening);
    const request = database.transaction("pictures").objectStore("pictures").get(name);
    database.close();
    const picture = await resultOf(request);
    return picture.id === id ? picture : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {any[]} records
 * @returns {Promise<Parts>}
 */
async function puzzleParts([{ page = 1, ...old }, game]) {
  const { file, corners, ...picture } = (await oldPicture("source", old.id)) ?? { id: "" };
  // That release knew of further pages only by a note.
  const paged = old.notes?.join().match(/page 1 of (\d+)|holds (\d+) puzzles; took/);
  const source = newSource({
    ...old,
    options: corners ? { page, corners } : { page },
    pages: Number(paged?.[1] ?? paged?.[2] ?? page),
    files: file ? [attach({ file })] : [],
    picture: picture.image ? attach(picture) : null,
  });
  return { source, game: game?.source === old.id ? game : null };
}

/**
 * @param {any[]} records
 * @returns {Promise<Parts>}
 */
async function drawingParts([drawing, traced]) {
  const { file } = (await oldPicture("trace", traced?.id)) ?? {};
  const tracing = file ? { ...traced, id: attach({ file }), base: null, touches: [] } : null;
  return { drawing: { ...drawing, picture: { ...drawing.picture, tracing } } };
}

/**
 * A short name for a text, the same in every tab.
 * @param {string} text
 */
const digest = (text) =>
  [31, 131]
    .map((factor) => [...text].reduce((sum, at) => (sum * factor + at.charCodeAt(0)) >>> 0, 0))
    .join("-");

/**
 * @param {string[]} names
 * @param {(records: any[]) => Promise<Parts>} partsOf
 * @returns {Promise<Entry | undefined>}
 */
async function takeOver(names, partsOf) {
  const records = names.map(oldRecord);
  if (!records[0]) return undefined;
  const id = `release-${digest(JSON.stringify(records))}`;
  if (await lookUp("migrated", id)) return undefined;
  // Two tabs that start together make the same version of the same entry.
  const entry = { ...newEntry(await partsOf(records)), id, versions: { release: 1 } };
  if (!isEntry(entry)) return undefined;
  await save(entry);
  if (storageTrouble()) return entry;
  // Without this note the next start comes here again, and finds the entry there already.
  await transact("readwrite", (store) => resultOf(store("migrated").put({ id }))).catch(() => {});
  return entry;
}

/** Returns the entries that are new. */
export const migrate = async () => ({
  puzzle: await takeOver(["source", "game"], puzzleParts),
  drawing: await takeOver(["drawing", "trace"], drawingParts),
});
