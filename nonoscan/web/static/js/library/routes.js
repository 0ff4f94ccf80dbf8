// @ts-check
// Calls to the library's routes. Each rejects with a Refusal.

/** @import {Attachment, Entry} from "../types.js" */
import { call, silence } from "../server.js";

/** A phone that has left the network hears nothing at all, and would wait for minutes. */
const PATIENCE_MS = 15_000;
const TRANSFER_MS = 120_000;
const LARGE_BYTES = 100_000;
const BLOBS = /** @type {const} */ (["file", "image"]);

/** @typedef {{id: string, revision: number}} Saved The id is another if it became a copy. */

/**
 * @param {string} route
 * @param {RequestInit} options
 * @param {boolean} isLarge
 * @param {(response: Response) => Promise<any>} [read]
 * @returns {Promise<any>}
 */
function request(route, options, isLarge, read) {
  const signal = AbortSignal.timeout(isLarge ? TRANSFER_MS : PATIENCE_MS);
  return call(`api/library/${route}`, { ...options, signal }, read).catch((error) => {
    throw signal.aborted ? silence() : error;
  });
}

/**
 * @param {string} route
 * @param {Record<string, any>} query
 */
export const ask = (route, query = {}) =>
  request(`${route}?${new URLSearchParams(query)}`, {}, false);

/**
 * @param {string} method
 * @param {string} route
 * @param {object} content
 * @param {RequestInit} [options]
 */
export function send(method, route, content, options) {
  const [body, headers] = [JSON.stringify(content), { "Content-Type": "application/json" }];
  return request(route, { method, body, headers, ...options }, body.length > LARGE_BYTES);
}

/** @param {string} id */
export const entryRoute = (id) => `entries/${encodeURIComponent(id)}`;

/** @param {string} id */
const attachmentRoute = (id) => `attachments/${encodeURIComponent(id)}`;

/** @type {(entry: Entry) => Promise<Saved>} */
export const putEntry = (entry) => send("PUT", entryRoute(entry.id), { entry });

/**
 * Sends it in the form that nonoscan/library/attachments.py describes.
 * @param {Attachment} attachment
 */
export async function putAttachment({ id, ...details }) {
  const contents = [];
  for (const key of BLOBS) {
    const blob = details[key];
    if (!blob) continue;
    // A file that has gone from the disk must not keep its puzzle out of the library.
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (!bytes) return;
    const name = blob instanceof File ? blob.name : undefined;
    Object.assign(details, { [key]: { name, type: blob.type, size: bytes.byteLength } });
    contents.push(bytes);
  }
  const body = new Blob([`${JSON.stringify(details)}\n`, ...contents]);
  await request(attachmentRoute(id), { method: "PUT", body }, true);
}

/**
 * @param {string} id
 * @returns {Promise<Attachment | undefined>}
 */
export async function getAttachment(id) {
  const data = await request(attachmentRoute(id), {}, true, (response) => response.arrayBuffer());
  const bytes = new Uint8Array(data);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  if (!start) return undefined;
  const details = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  for (const key of BLOBS.filter((each) => details[each])) {
    const { name = "", type, size } = details[key];
    details[key] = new File([bytes.subarray(start, (start += size))], name, { type });
  }
  return { ...details, id };
}
