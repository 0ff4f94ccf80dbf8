// Pictures that outlive a reload. They are too large for localStorage, so they go in IndexedDB.

import { VERSION } from "./saved.js";

const STORE = "pictures";
const inMemory = new Map();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Runs one request on the store. Where storage is refused, the copy in memory still serves. */
async function ask(mode, makeRequest) {
  try {
    const opening = indexedDB.open("nonoscan", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    const request = makeRequest(database.transaction(STORE, mode).objectStore(STORE));
    database.close();
    return await resultOf(request);
  } catch {
    return undefined;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Stores a record under `name`, in place of the last one. Its `id` ties it to saved state. */
export function keepPicture(name, picture) {
  inMemory.set(name, picture);
  return ask("readwrite", (store) => store.put(picture, name));
}

export async function findPicture(name, id) {
  if (inMemory.get(name)?.id === id) return inMemory.get(name);
  const picture = await ask("readonly", (store) => store.get(name));
  if (picture?.id !== id) return undefined;
  inMemory.set(name, picture);
  return picture;
}
