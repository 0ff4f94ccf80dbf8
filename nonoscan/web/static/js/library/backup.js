// @ts-check
// The whole library in one file, and back.
//
// The file has one JSON object a line, so that neither way needs it all in one string: a header,
// then each {entry, thought}, after the {attachment}s that it is the first to use. The thought is
// the time since the game's last move.

/** @import {Attachment, Entry} from "../types.js" */
import { blobOf, download } from "../download.js";
import { tell, warn } from "../toast.js";
import { count } from "../words.js";
import { isEntry } from "./checks.js";
import { keepThought, momentOf, thoughtAt } from "./clocks.js";
import { covers } from "./entries.js";
import { ask } from "./routes.js";
import { amend } from "./slots.js";
import { attach, load, loadAttachment, save, unsaved } from "./store.js";

const FORMAT = "nonoscan-library";
const VERSION = 1;
const HEADER_BYTES = 200;

/** @typedef {{name?: string, type: string, data: string}} Packed */

/**
 * @param {Blob} blob
 * @returns {Promise<Packed>}
 */
const packed = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    const name = blob instanceof File ? blob.name : undefined;
    reader.onerror = () => reject(reader.error);
    reader.onload = () =>
      resolve({ name, type: blob.type, data: String(reader.result).split(",").at(-1) ?? "" });
    reader.readAsDataURL(blob);
  });

/** @param {Packed} packed */
const unpacked = ({ name = "", type, data }) => new File([blobOf(data, type)], name, { type });

/** @param {object} value */
const lineOf = (value) => new Blob([`${JSON.stringify(value)}\n`]);

/** @param {Attachment} attachment */
const attachmentLine = async ({ file, image, ...rest }) =>
  lineOf({
    attachment: {
      ...rest,
      file: file && (await packed(file)),
      image: image && (await packed(image)),
    },
  });

/** @param {Entry} entry */
const momentIn = ({ source, game }) => (source && game ? momentOf(source.id, game.log) : "");

/** The ids of all that is stored, deleted or not. Null says that the server is away. */
async function storedIds() {
  const lists = [false, true].map((deleted) => ask("ids", { deleted }));
  return (await Promise.all(lists).catch(() => null))?.flatMap(({ ids }) => ids) ?? null;
}

/** Without the server, the file has the changes that wait for it. */
export async function backUp() {
  const lines = [];
  const written = new Set();
  const waiting = unsaved().map(({ id }) => id);
  const stored = await storedIds();
  let [entries, unreadable] = [0, 0];
  for (const id of new Set([...waiting, ...(stored ?? [])])) {
    const entry = await load(id);
    if (!entry) continue;
    for (const other of entry.attachments.filter((each) => !written.has(each))) {
      written.add(other);
      const line = await loadAttachment(other)
        .then((attachment) => attachment && attachmentLine(attachment))
        .catch(() => null);
      if (line) lines.push(line);
      else unreadable += 1;
    }
    entries += 1;
    lines.push(lineOf({ entry, thought: thoughtAt(momentIn(entry)) }));
  }
  if (!stored && !entries) return warn("the library can't be reached, so there is nothing to save");
  const header = lineOf({ format: FORMAT, version: VERSION, entries });
  const file = new Blob([header, ...lines], { type: "application/octet-stream" });
  const title = `${FORMAT} ${new Date().toISOString().slice(0, 10)}`;
  download(file, { puzzle: { title } }, ".jsonl");
  if (!stored) warn("the library can't be reached, so the file has only your latest work");
  else if (unreadable) warn(`${count(unreadable, "picture")} couldn't be read; the rest is saved`);
}

/** @param {Blob} file */
export const isBackup = async (file) =>
  new RegExp(`^\\s*{\\s*"format":\\s*"${FORMAT}"`).test(
    await file
      .slice(0, HEADER_BYTES)
      .text()
      .catch(() => ""),
  );

/** @param {Blob} file */
async function* linesIn(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  yield rest;
}

/**
 * Adds an entry, unless the library has it or a later version. Returns whether that was news.
 * @param {Entry} entry
 * @param {Map<string, Omit<Attachment, "id">>} attachments Those that no entry has taken yet.
 */
async function take(entry, attachments) {
  const known = await load(entry.id).catch(() => undefined);
  if (known && covers(known, entry)) {
    if (!known.deleted || entry.deleted) return false;
    await amend(entry.id, (kept) => ({ ...kept, deleted: false }));
    return true;
  }
  for (const id of entry.attachments) {
    const content = attachments.get(id);
    if (content) attach(content, id);
    attachments.delete(id);
  }
  await save(entry);
  return true;
}

/**
 * Adds what the file has to the library, and removes nothing.
 * @param {File} file
 */
export async function restore(file) {
  if (!(await isBackup(file)))
    return warn(`${file.name} is no library; choose one that this page saved`);
  let [expected, whole, added] = [Infinity, 0, 0];
  const attachments = new Map();
  for await (const line of linesIn(file)) {
    let content;
    try {
      content = JSON.parse(line) ?? {};
      const { id, file: original, image, ...rest } = content.attachment ?? {};
      const blobs = { file: original && unpacked(original), image: image && unpacked(image) };
      if (id) attachments.set(id, { ...rest, ...blobs });
    } catch {
      // A damaged line spoils no other, and the count tells of an entry that it held.
      continue;
    }
    if (content.version > VERSION)
      return warn("a later nonoscan saved this library; upgrade, to open it");
    expected = content.entries ?? expected;
    if (!isEntry(content.entry)) continue;
    whole += 1;
    if (await take(content.entry, attachments)) added += 1;
    if (content.thought > 0) keepThought(momentIn(content.entry), Number(content.thought));
  }
  const done = `Restored ${count(added, "item")}${whole > added ? `; ${whole - added} were here already` : ""}.`;
  if (whole < expected) warn(`the file is damaged or cut short, so some of it is missing. ${done}`);
  else tell(done);
}
