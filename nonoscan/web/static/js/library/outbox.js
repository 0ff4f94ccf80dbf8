// @ts-check
// Changes that the server has not taken yet, kept in the browser so that they outlive the tab.
//
// IndexedDB has room for pictures. A tab that is closing has no time for it, and uses localStorage.

/** @import {Attachment, Entry} from "../types.js" */
import { isEntry } from "./checks.js";
import { resultOf } from "./database.js";
import { covers } from "./entries.js";

const PREFIX = "nonoscan.unsaved.";

/** What IndexedDB has, as far as this tab knows. */
const held = new WeakSet();
/** The keys under which this tab may have something to strike out. */
const used = new Set();

/** Tabs that change the same entry each keep their own version. */
export const keyOf = (/** @type {Entry} */ { id, writer }) => `${id} ${writer}`;

/**
 * Runs `work` as one transaction. It may await only requests.
 * @template Result
 * @param {(entries: IDBObjectStore, attachments: IDBObjectStore) => Promise<Result>} work
 */
async function transact(work) {
  const stores = ["entries", "attachments"];
  const opening = indexedDB.open("nonoscan-unsent", 1);
  opening.onupgradeneeded = () => stores.forEach((name) => opening.result.createObjectStore(name));
  const database = await resultOf(opening);
  const transaction = database.transaction(stores, "readwrite");
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [entries, attachments] = stores.map((name) => transaction.objectStore(name));
  return (await Promise.all([work(entries, attachments), ended]))[0];
}

/** @param {Entry | Attachment} thing */
export const isHeld = (thing) => held.has(thing);

/**
 * If the browser refuses too, they stay in memory, and `isHeld` says so.
 * @param {Entry} entry
 * @param {Attachment[]} attachments
 */
export async function hold(entry, attachments) {
  const fresh = attachments.filter((attachment) => !isHeld(attachment));
  if (isHeld(entry)) return;
  used.add(keyOf(entry));
  await transact(async (entries, files) => {
    for (const attachment of fresh) files.put(attachment, attachment.id);
    entries.put(entry, keyOf(entry));
  }).then(
    () => [entry, ...fresh].forEach((thing) => held.add(thing)),
    () => jot(entry),
  );
}

/** @param {Entry} entry */
export function jot(entry) {
  used.add(keyOf(entry));
  try {
    localStorage.setItem(PREFIX + keyOf(entry), JSON.stringify(entry));
  } catch {
    // The entry is still in memory, and the page says so when it can't be stored.
  }
}

/** @returns {Entry[]} */
function jotted() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage[key]))
      .filter(isEntry);
  } catch {
    return [];
  }
}

/**
 * Strikes out what the server now has. Its tab may have put a later version there, which stays.
 * @param {Entry} entry
 */
export async function release(entry) {
  const key = keyOf(entry);
  if (!used.has(key)) return;
  if (jotted().some((other) => keyOf(other) === key && covers(entry, other)))
    localStorage.removeItem(PREFIX + key);
  // What can't be struck out is sent again at the next start, which changes nothing.
  await transact(async (entries, attachments) => {
    const other = await resultOf(entries.get(key));
    if (other && covers(entry, other)) entries.delete(key);
    for (const id of entry.attachments) attachments.delete(id);
  }).catch(() => {});
}

/** @returns {Promise<{entries: Entry[], attachments: Attachment[]}>} What earlier tabs left. */
export async function leftOver() {
  const [stored, attachments] = await transact((...stores) =>
    Promise.all(stores.map((store) => resultOf(store.getAll()))),
  ).catch(() => [[], []]);
  for (const thing of [...stored, ...attachments]) held.add(thing);
  const entries = [...stored, ...jotted()];
  for (const entry of entries) used.add(keyOf(entry));
  return { entries, attachments };
}
