// @ts-check
// Starting the library, keeping in touch with the server, and saying when that fails.

import { find, part } from "../elements.js";
import { Refusal } from "../server.js";
import { dismiss, tell } from "../toast.js";
import { sentence } from "../words.js";
import { backUp } from "./backup.js";
import { sendClocks } from "./clocks.js";
import { migrate } from "./migration.js";
import { addressed, kindOf, place } from "./place.js";
import { ask } from "./routes.js";
import { complain, openById } from "./slots.js";
import {
  announce,
  flush,
  hear,
  isAtRisk,
  otherTabs,
  recover,
  storageTrouble,
  unsaved,
  watchLibrary,
} from "./store.js";

/** How soon a change from another browser shows. A waiting request would use up a connection. */
const POLL_MS = 2000;

/** @type {Refusal | null} Why the library can't even be read. */
let outage = null;

function showTrouble() {
  const trouble = storageTrouble() ?? outage;
  const fate = isAtRisk()
    ? "The browser can't keep your work either. Save it to a file before you close this page."
    : "Your work is kept in this browser, and sent to the library later.";
  const text = trouble ? `${sentence(trouble.message)} ${fate}` : "";
  // An alert is read aloud each time that it is written.
  if (part("storage-text").textContent !== text) part("storage-text").textContent = text;
  part("storage").hidden = !trouble;
  find("storage-save", HTMLButtonElement).hidden = unsaved().length === 0;
}

/** Asks whether the library has changed. */
async function listen() {
  const wasOut = outage;
  try {
    const { revision, file } = await ask("state");
    outage = null;
    part("library-place").textContent =
      `The library is the file ${file} on the computer that runs nonoscan. Every browser that has the link shows the same.`;
    hear(revision);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outage = error;
  }
  if (Boolean(wasOut) !== Boolean(outage)) announce({ elsewhere: !outage });
}

/** Hears the news, and sends what waits. */
async function exchange() {
  await listen();
  if (outage) return;
  await flush();
  if (!storageTrouble()) await sendClocks().catch(() => {});
}

async function poll() {
  if (!document.hidden || storageTrouble()) await exchange();
  setTimeout(poll, POLL_MS);
}

/** @type {(done: number, all: number) => void} */
const showMigration = (done, all) =>
  tell(`Copying this browser's puzzles into your library: ${done + 1} of ${all}…`);

/** Brings the library up to date, and opens what the address names, or else what was open. */
export async function resume() {
  await Promise.all([recover(), listen()]);
  /** @type {{puzzle?: string, drawing?: string}} */
  let migrated = {};
  try {
    if (!outage) migrated = await migrate(showMigration);
    dismiss();
  } catch (error) {
    complain(error);
  }
  const { view, id } = addressed();
  const opening = /** @type {const} */ (["puzzle", "drawing"]).map((kind) => {
    const wanted = (kindOf(view) === kind && id) || place[kind] || migrated[kind];
    return wanted && openById(kind, wanted);
  });
  await Promise.all(opening);
  flush();
  setTimeout(poll, POLL_MS);
}

watchLibrary(showTrouble);
otherTabs.onmessage = listen;
addEventListener("focus", listen);
document.addEventListener("visibilitychange", () => document.hidden || listen());
part("storage-retry").onclick = exchange;
part("storage-save").onclick = () => backUp().catch(complain);
