// @ts-check
// Copies into the library what earlier releases kept in this browser, and leaves that as it is.
//
// The second release kept a library in the database "nonoscan-library". The first kept one puzzle
// with its game, and one drawing: as {version: 1, value} in localStorage, with their pictures in
// the database "nonoscan". The server knows which versions it has had, so nothing comes twice.

/** @import {Attachment, Entry, Parts, Stamp} from "../types.js" */
import { isEntry } from "./checks.js";
import { resultOf } from "./database.js";
import { newEntry, newSource } from "./entries.js";
import { putAttachment, putEntry, send } from "./routes.js";

const OLD_LIBRARY = "nonoscan-library";

/** @typedef {{entry: Entry, attachments: Attachment[]}} Bundle */

/**
 * One record, or without a key all. A database that isn't there is not made, and has none.
 * @param {string} name
 * @param {string} store
 * @param {string} [key]
 * @returns {Promise<any>}
 */
async function lookUp(name, store, key) {
  try {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const database = await resultOf(opening);
    const records = database.transaction(store).objectStore(store);
    const request = key === undefined ? records.getAll() : records.get(key);
    database.close();
    return await resultOf(request);
  } catch {
    return undefined;
  }
}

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
  const picture = await lookUp("nonoscan", "pictures", name);
  return picture?.id === id ? picture : undefined;
}

/** @typedef {(content: Omit<Attachment, "id">) => string} Attach */

/**
 * @param {any[]} records
 * @param {Attach} attach
 * @returns {Promise<Parts>}
 */
async function puzzleParts([{ page = 1, ...old }, game], attach) {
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
 * @param {Attach} attach
 * @returns {Promise<Parts>}
 */
async function drawingParts([drawing, traced], attach) {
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
 * If the first release changes its records, they have another id, and come in as a further entry.
 * @param {string[]} names
 * @param {(records: any[], attach: Attach) => Promise<Parts>} partsOf
 * @returns {Promise<Bundle[]>}
 */
async function fromFirstRelease(names, partsOf) {
  const records = names.map(oldRecord);
  if (!records[0]) return [];
  const id = `release-${digest(JSON.stringify(records))}`;
  if (await lookUp(OLD_LIBRARY, "migrated", id)) return [];
  /** @type {Attachment[]} */
  const attachments = [];
  /** @type {Attach} */
  const attach = (content) => {
    const attachment = { ...content, id: `${id}-${attachments.length}` };
    attachments.push(attachment);
    return attachment.id;
  };
  // Two tabs that start together make the same version of the same entry.
  const entry = { ...newEntry(await partsOf(records, attach)), id, versions: { release: 1 } };
  return isEntry(entry) ? [{ entry, attachments }] : [];
}

/**
 * @param {string} id
 * @returns {Promise<Bundle | undefined>} Nothing, if the browser has damaged it.
 */
async function fromOldLibrary(id) {
  const entry = await lookUp(OLD_LIBRARY, "entries", id);
  if (!isEntry(entry)) return undefined;
  const found = entry.attachments.map((other) => lookUp(OLD_LIBRARY, "attachments", other));
  return { entry, attachments: (await Promise.all(found)).filter(Boolean) };
}

/**
 * What a refusal cuts short is taken up at the next start.
 * @param {(done: number, all: number) => void} showProgress
 * @returns {Promise<{puzzle?: string, drawing?: string}>} What the first release had open, if new.
 */
export async function migrate(showProgress) {
  const [puzzle] = await fromFirstRelease(["source", "game"], puzzleParts);
  const [drawing] = await fromFirstRelease(["drawing", "trace"], drawingParts);
  const first = [puzzle, drawing].filter(Boolean);
  /** @type {Stamp[]} */
  const cards = (await lookUp(OLD_LIBRARY, "cards")) ?? [];
  const all = [...cards, ...first.map(({ entry }) => entry)];
  const stamps = all.map(({ id, writer, versions }) => ({ id, writer, versions }));
  /** @type {string[]} */
  const ids = stamps.length ? (await send("POST", "lacking", { stamps })).ids : [];
  const sent = new Set();
  for (const [done, id] of ids.entries()) {
    showProgress(done, ids.length);
    const bundle = first.find(({ entry }) => entry.id === id) ?? (await fromOldLibrary(id));
    if (!bundle) continue;
    for (const attachment of bundle.attachments) {
      if (!sent.has(attachment.id)) await putAttachment(attachment);
      sent.add(attachment.id);
    }
    await putEntry(bundle.entry);
  }
  const idOf = (/** @type {Bundle | undefined} */ bundle) =>
    ids.find((id) => id === bundle?.entry.id);
  return { puzzle: idOf(puzzle), drawing: idOf(drawing) };
}
