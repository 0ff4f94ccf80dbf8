// @ts-check
// Keeping entries. One that the browser won't take waits in memory, and still counts as kept.
//
// No write loses another tab's work: an entry replaces only a version whose changes it has, and
// otherwise goes in beside it as a copy.

/** @import {Attachment, Card, Entry} from "../types.js" */
import { lookUp, resultOf, transact } from "./database.js";
import { cardOf, copyOf, covers, newId } from "./entries.js";
import { jot, jotted } from "./journal.js";

/** @typedef {{id?: string, copy?: string}} News Which entry changed, or went on as a `copy`. */

/** @type {Map<string, Entry>} */
const waiting = new Map();
/** @type {Map<string, Attachment>} */
const unstored = new Map();
/** @type {((news: News) => void)[]} */
const watchers = [];
const otherTabs = new BroadcastChannel("nonoscan-library");
let writing = Promise.resolve();
/** @type {unknown} */
let trouble = null;

/** @param {Entry} entry */
const keyOf = ({ id, writer }) => `${id} ${writer}`;

/** @param {(news: News) => void} watcher */
export const watchLibrary = (watcher) => watchers.push(watcher);

/** @param {News} news */
const announce = (news) => watchers.forEach((watcher) => watcher(news));

/** The error that keeps entries waiting, if any does. */
export const storageTrouble = () => trouble;

/**
 * Holds a file or a picture, which is stored with the first entry that uses it.
 * @param {Omit<Attachment, "id">} content
 */
export function attach(content, id = newId()) {
  unstored.set(id, { ...content, id });
  return id;
}

/**
 * @param {string} id
 * @returns {Promise<Attachment | undefined>}
 */
export const loadAttachment = async (id) => unstored.get(id) ?? lookUp("attachments", id);

/** The waiting entries, the newest last. */
const unsaved = () => [...waiting.values()].sort((one, other) => one.changed - other.changed);

/**
 * @param {string} id
 * @returns {Promise<Entry | undefined>}
 */
export const load = async (id) =>
  unsaved().findLast((entry) => entry.id === id) ?? lookUp("entries", id);

/** @returns {Promise<Card[]>} */
export async function allCards() {
  const before = unsaved();
  const reading = transact("readonly", (store) => resultOf(store("cards").getAll()));
  /** @type {Map<string, Card>} */
  const cards = new Map((await reading.catch(() => [])).map((card) => [card.id, card]));
  for (const entry of [...before, ...unsaved()]) {
    const known = cards.get(entry.id);
    if (!known || covers(entry, known)) cards.set(entry.id, cardOf(entry));
  }
  return [...cards.values()];
}

/**
 * Of the entries that came from there and aren't deleted, the one that was changed last.
 * @param {string} origin
 */
export async function latestFrom(origin) {
  const cards = (await allCards()).filter((card) => card.origin === origin && !card.deleted);
  const [latest] = cards.sort((one, other) => other.changed - one.changed);
  return latest && load(latest.id);
}

/** @param {Entry} entry */
export function save(entry) {
  waiting.set(keyOf(entry), entry);
  return flush();
}

/** Writes whatever waits. The promise is kept once that has been tried. */
export const flush = () => (writing = writing.then(writeWaiting));

async function writeWaiting() {
  let failure = null;
  for (const [key, entry] of [...waiting]) {
    try {
      const id = await write(entry);
      for (const attachment of entry.attachments) unstored.delete(attachment);
      if (waiting.get(key) === entry) waiting.delete(key);
      if (!waiting.has(key)) jot(key, null);
      otherTabs.postMessage({ id });
      announce(id === entry.id ? {} : { id: entry.id, copy: id });
    } catch (error) {
      failure = error ?? new Error("the write was called off");
      if (waiting.has(key)) jot(key, entry);
    }
  }
  if (!trouble && !failure) return;
  trouble = failure;
  announce({});
}

/**
 * @param {Entry} entry
 * @returns {Promise<string>} The id under which it is stored.
 */
const write = (entry) =>
  transact("readwrite", async (store) => {
    let kept = entry;
    for (;;) {
      const stored = await resultOf(store("cards").get(kept.id));
      if (stored && covers(stored, kept)) return kept.id;
      if (!stored || covers(kept, stored)) break;
      kept = copyOf(kept, `${kept.id}+${kept.writer}`);
    }
    for (const id of kept.attachments) {
      if (unstored.has(id)) store("attachments").put(unstored.get(id));
    }
    store("entries").put(kept);
    store("cards").put(cardOf(kept));
    return kept.id;
  });

/**
 * Removes entries for good, with the attachments that no other uses.
 * @param {string[]} ids
 */
export async function purge(ids) {
  await writing;
  for (const [key, { id }] of waiting) {
    if (!ids.includes(id)) continue;
    waiting.delete(key);
    jot(key, null);
  }
  const removal = transact("readwrite", async (store) => {
    /** @type {Card[]} */
    const cards = await resultOf(store("cards").getAll());
    const staying = [...cards, ...waiting.values()].filter(({ id }) => !ids.includes(id));
    const used = new Set(staying.flatMap(({ attachments }) => attachments));
    for (const { id, attachments } of cards.filter((card) => ids.includes(card.id))) {
      store("entries").delete(id);
      store("cards").delete(id);
      for (const other of attachments) if (!used.has(other)) store("attachments").delete(other);
    }
  });
  // What could not be removed stays in the list, for another try.
  await removal.catch(() => {});
  for (const id of ids) otherTabs.postMessage({ id });
  announce({});
  await flush();
}

/** Takes up what earlier tabs had no time or no room to store. */
export function recover() {
  for (const entry of jotted()) waiting.set(keyOf(entry), entry);
  return flush();
}

const jotWaiting = () => waiting.forEach((entry, key) => jot(key, entry));

otherTabs.onmessage = ({ data }) => announce(data);
addEventListener("pagehide", jotWaiting);
// A phone may end a hidden tab with no further word.
document.addEventListener("visibilitychange", () => document.hidden && jotWaiting());
addEventListener("beforeunload", (event) => trouble && event.preventDefault());
