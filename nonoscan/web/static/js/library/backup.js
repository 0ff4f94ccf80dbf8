// @ts-check
// The whole library in one file, and back.
//
// The file has one JSON object a line, so that neither way needs it all in one string: a header,
// then each {entry}, after the {attachment}s that it is the first to use.

/** @import {Attachment, Entry} from "../types.js" */
import { blobOf, download } from "../download.js";
import { tell, warn } from "../toast.js";
import { count } from "../words.js";
import { isEntry } from "./checks.js";
import { covers } from "./entries.js";
import { amend } from "./slots.js";
import { allCards, attach, load, loadAttachment, save } from "./store.js";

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

export async function backUp() {
  const lines = [];
  const written = new Set();
  let [entries, unreadable] = [0, 0];
  for (const { id, attachments } of await allCards()) {
    for (const other of attachments.filter((each) => !written.has(each))) {
      written.add(other);
      const attachment = await loadAttachment(other);
      const line = attachment && (await attachmentLine(attachment).catch(() => null));
      if (line) lines.push(line);
      else unreadable += 1;
    }
    const entry = await load(id);
    if (entry) entries += 1;
    if (entry) lines.push(lineOf({ entry }));
  }
  const header = lineOf({ format: FORMAT, version: VERSION, entries });
  const file = new Blob([header, ...lines], { type: "application/octet-stream" });
  const title = `${FORMAT} ${new Date().toISOString().slice(0, 10)}`;
  download(file, { puzzle: { title } }, ".jsonl");
  if (unreadable) warn(`the browser had lost ${count(unreadable, "picture")}; the rest is saved`);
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
 */
async function take(entry) {
  const known = await load(entry.id);
  if (!known || !covers(known, entry)) await save(entry);
  else if (!known.deleted || entry.deleted) return false;
  else await amend(entry.id, (kept) => ({ ...kept, deleted: false }));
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
  for await (const line of linesIn(file)) {
    let content;
    try {
      content = JSON.parse(line) ?? {};
      const { id, file: original, image, ...rest } = content.attachment ?? {};
      if (id && !(await loadAttachment(id)))
        attach(
          { ...rest, file: original && unpacked(original), image: image && unpacked(image) },
          id,
        );
    } catch {
      // A damaged line spoils no other, and the count tells of an entry that it held.
      continue;
    }
    if (content.version > VERSION)
      return warn("a later nonoscan saved this library; upgrade, to open it");
    expected = content.entries ?? expected;
    if (!isEntry(content.entry)) continue;
    whole += 1;
    if (await take(content.entry)) added += 1;
  }
  const done = `Restored ${count(added, "item")}${whole > added ? `; ${whole - added} were here already` : ""}.`;
  if (whole < expected) warn(`the file is damaged or cut short, so some of it is missing. ${done}`);
  else tell(done);
}
