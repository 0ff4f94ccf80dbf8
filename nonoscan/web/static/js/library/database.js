// @ts-check
// The library's IndexedDB database.
//
// `cards` has a summary of each of the `entries`, so that the list loads no games. `attachments`
// has the files and pictures, so that a move rewrites none. `migrated` has the old records that
// were taken over.

const NAME = "nonoscan-library";
const VERSION = 1;
const STORES = ["entries", "cards", "attachments", "migrated"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = () => {
    for (const store of STORES) opening.result.createObjectStore(store, { keyPath: "id" });
  };
  const database = await resultOf(opening);
  // A later release wants to upgrade it, or the user has cleared the site's data.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * Runs `work` as one transaction, so all of it is stored or none. It may await only requests.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: (name: string) => IDBObjectStore) => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function transact(mode, work) {
  connection ??= connect().catch((error) => {
    connection = undefined;
    throw error;
  });
  const transaction = (await connection).transaction(STORES, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work((name) => transaction.objectStore(name)).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  return (await Promise.all([worked, ended]))[0];
}

/**
 * One record. Storage that is turned off holds none.
 * @param {string} name
 * @param {string} id
 * @returns {Promise<any>}
 */
export const lookUp = (name, id) =>
  transact("readonly", (store) => resultOf(store(name).get(id))).catch(() => undefined);
