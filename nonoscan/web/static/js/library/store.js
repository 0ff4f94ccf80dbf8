// @ts-check
// Keeping entries in the server's library. One that it hasn't taken waits, and is still found.

/** @import {Attachment, Entry} from "../types.js" */
import { Refusal } from "../server.js";
import { keepThought, momentOf } from "./clocks.js";
import { covers, newId } from "./entries.js";
import { hold, isHeld, jot, keyOf, leftOver, release } from "./outbox.js";
import { patchOf } from "./patch.js";
import { ask, entryRoute, getAttachment, putAttachment, putEntry, send } from "./routes.js";

/**
 * @typedef {object} News The library has changed.
 * @property {boolean} [elsewhere] By another tab, browser or command.
 * @property {{entry: Entry, id: string}} [copied] This version went in as a copy, with that id.
 */

const MOST_BASES = 20;

/** @type {Map<string, Entry>} */
const waiting = new Map();
/** @type {Map<string, Attachment>} */
const unstored = new Map();
/** @type {Map<string, Entry>} The server's version of the entries last used, to make patches on. */
const bases = new Map();
/** @type {((news: News) => void)[]} */
const watchers = [];
let writing = Promise.resolve();
let isDue = false;
/** @type {Refusal | null} */
let trouble = null;
/** The library's revision, up to which this tab has heard of every change. */
let heard = NaN;

export const otherTabs = new BroadcastChannel("nonoscan-library");

/** @param {(news: News) => void} watcher */
export const watchLibrary = (watcher) => watchers.push(watcher);

/** @param {News} news */
export const announce = (news) => watchers.forEach((watcher) => watcher(news));

/**
 * @param {number} revision
 * @param {number} own How many of the changes since the last one heard of were this tab's.
 */
export function hear(revision, own = 0) {
  const elsewhere = revision !== heard + own;
  heard = revision;
  if (elsewhere || own) announce({ elsewhere });
}

/** The refusal that keeps entries waiting, if any does. */
export const storageTrouble = () => trouble;

/**
 * Holds a file or a picture, which is stored with the first entry that uses it.
 * @param {Omit<Attachment, "id">} content
 */
export function attach(content, id = newId()) {
  unstored.set(id, { ...content, id });
  return id;
}

/** @param {string} id */
export const loadAttachment = async (id) => unstored.get(id) ?? getAttachment(id);

/** @param {Entry} entry */
const unstoredOf = ({ attachments }) => attachments.flatMap((id) => unstored.get(id) ?? []);

/** The waiting entries, the newest first. */
export const unsaved = () =>
  [...waiting.values()].sort((one, other) => other.changed - one.changed);

/** Whether closing the tab would lose something that neither the server nor the browser has. */
export const isAtRisk = () =>
  unsaved().some((entry) => (trouble && !isHeld(entry)) || !unstoredOf(entry).every(isHeld));

/** @param {Entry} entry */
function keepBase(entry) {
  bases.delete(entry.id);
  bases.set(entry.id, entry);
  if (bases.size > MOST_BASES) bases.delete([...bases.keys()][0]);
}

/**
 * The entry with all that this tab did to it. It rejects if only the server could give it.
 * @param {string} id
 * @returns {Promise<Entry | undefined>}
 */
export async function load(id) {
  const own = () => unsaved().find((entry) => entry.id === id);
  if (trouble && own()) return own();
  let answer;
  try {
    answer = await ask(entryRoute(id));
  } catch (error) {
    if (own() || bases.has(id)) return own() ?? structuredClone(bases.get(id));
    throw error;
  }
  /** @type {{entry: Entry | null, thought: number}} */
  const { entry, thought } = answer;
  const [mine, base] = [own(), bases.get(id)];
  if (!entry || (mine && !covers(entry, mine))) return mine;
  if (entry.source && entry.game) keepThought(momentOf(entry.source.id, entry.game.log), thought);
  // A write may have overtaken the answer.
  const latest = base && covers(base, entry) ? base : entry;
  keepBase(latest);
  return structuredClone(latest);
}

/**
 * Of the entries that came from there and aren't deleted, the one that was changed last.
 * @param {string} origin
 */
export async function latestFrom(origin) {
  const own = unsaved().find(({ source, deleted }) => source?.origin === origin && !deleted);
  if (own) return own;
  const { ids } = await ask("ids", { origin }).catch(() => ({ ids: [] }));
  return ids.length ? load(ids[0]).catch(() => undefined) : undefined;
}

/**
 * Of two versions of an entry, one of which has all the other's changes, only that one waits.
 * @param {Entry} entry
 */
function enqueue(entry) {
  const others = unsaved().filter(({ id }) => id === entry.id);
  if (others.some((other) => covers(other, entry))) return;
  for (const other of others) if (covers(entry, other)) waiting.delete(keyOf(other));
  waiting.set(keyOf(entry), entry);
}

/** @param {Entry} entry */
export function save(entry) {
  enqueue(entry);
  return flush();
}

/** Sends whatever waits. The promise is kept once that has been tried. */
export function flush() {
  if (!isDue) writing = writing.then(writeWaiting, writeWaiting);
  isDue = true;
  return writing;
}

async function writeWaiting() {
  isDue = false;
  /** @type {Refusal | null} */
  let failure = null;
  for (const [key, entry] of [...waiting]) {
    try {
      if (failure?.unanswered) throw failure;
      const { id, revision } = await write(entry);
      if (waiting.get(key) === entry) waiting.delete(key);
      if (id !== entry.id) announce({ copied: { entry, id } });
      hear(revision, 1);
      otherTabs.postMessage(null);
      await release(entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure = error;
      await hold(entry, unstoredOf(entry));
    }
  }
  if (!trouble && !failure) return;
  trouble = failure;
  announce({});
}

/**
 * Sends the change alone if the server has the version before it, and otherwise the whole entry.
 * @param {Entry} entry
 */
async function write(entry) {
  for (const attachment of unstoredOf(entry)) await putAttachment(attachment);
  /** @type {Entry} */
  const sent = JSON.parse(JSON.stringify(entry));
  const base = bases.get(entry.id);
  const change = base && covers(sent, base) && !covers(base, sent);
  const patched =
    change &&
    (await send("PATCH", entryRoute(entry.id), {
      base: base.versions,
      patch: patchOf(base, sent),
    }));
  const saved = patched && patched.id ? patched : await putEntry(sent);
  for (const id of entry.attachments) unstored.delete(id);
  if (saved.id === entry.id) keepBase(sent);
  else bases.delete(entry.id);
  return saved;
}

/** Takes up what earlier tabs could not send. */
export async function recover() {
  const { entries, attachments } = await leftOver();
  for (const attachment of attachments) unstored.set(attachment.id, attachment);
  entries.forEach(enqueue);
}

const jotWaiting = () => waiting.forEach((entry) => isHeld(entry) || jot(entry));

addEventListener("pagehide", jotWaiting);
// A phone may end a hidden tab with no further word.
document.addEventListener("visibilitychange", () => document.hidden && jotWaiting());
addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
