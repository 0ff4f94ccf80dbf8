// @ts-check
// Library: everything that is kept, and what can be done with it.

/** @import {Card} from "../types.js" */
/** @import {Page} from "./finding.js" */
import { onFile } from "../dom.js";
import { find, part } from "../elements.js";
import { whenShown } from "../tabs.js";
import { tell } from "../toast.js";
import { count } from "../words.js";
import { backUp, restore } from "./backup.js";
import { openBooklet } from "./booklet.js";
import { startChecking, stopChecking } from "./checking.js";
import { copyOf, newId, revised } from "./entries.js";
import { idsOf, isUnsent } from "./finding.js";
import { openKept } from "./resuming.js";
import { send } from "./routes.js";
import { Shelf } from "./shelf.js";
import { amend, complain, slotWith } from "./slots.js";
import { announce, flush, load, otherTabs, save, watchLibrary } from "./store.js";
import { tileOf } from "./tile.js";
import { typeTitle } from "./titles.js";

const NOTHING = { cards: [], matching: 0 };

const search = find("library-search", HTMLInputElement);
const selectAll = find("library-all", HTMLInputElement);
/** @type {Set<string>} On any page, and whatever is searched for. */
const selected = new Set();
let toCheck = false;
/** @type {Promise<void> | null} */
let loading = null;
let outdated = false;
let wasLeft = false;

const filter = () => ({ search: search.value.trim(), to_check: toCheck });

export const showLibrary = whenShown("library", () => {
  outdated = true;
  stopChecking();
  return (loading ??= refresh().finally(() => (loading = null)));
});

const shelf = new Shelf("library", keptTile, showLibrary);
const bin = new Shelf("bin", deletedTile, showLibrary);

async function refresh() {
  while (outdated) {
    outdated = wasLeft = false;
    const page = await shelf.fetch(filter());
    const binned = page.deleted ? await bin.fetch({ deleted: true }) : NOTHING;
    if (part("library").hidden) return;
    if (wasLeft) continue;
    shelf.show(page);
    bin.show(binned);
    for (const { id } of binned.cards) selected.delete(id);
    showCounts(page);
    showSelection();
  }
}

/** @param {Page} page */
function showCounts({ cards, kept, deleted, to_check: doubtful, unreachable }) {
  part("library-count").textContent = unreachable ? "Can't be reached" : count(kept, "item");
  part("library-empty").hidden = kept > 0 || Boolean(unreachable);
  part("library-unmatched").hidden = kept === 0 || cards.length > 0;
  part("library-unmatched").textContent = filter().search
    ? "No title has those words."
    : "Nothing is left to check.";
  part("library-tools").hidden = kept === 0 && !filter().search;
  Object.assign(part("library-check"), {
    textContent: `To check (${doubtful})`,
    hidden: !doubtful && !toCheck,
    ariaPressed: toCheck,
  });
  part("bin").hidden = deleted === 0;
  part("bin-count").textContent = `Deleted (${deleted})`;
  find("library-save", HTMLButtonElement).disabled = kept + deleted === 0;
}

function showSelection() {
  for (const { card, tile } of shelf.shown) {
    const box = tile.querySelector("input");
    if (box) box.checked = selected.has(card.id);
  }
  const here = shelf.shown.filter(({ card }) => selected.has(card.id)).length;
  selectAll.checked = here > 0 && here === shelf.shown.length;
  selectAll.indeterminate = selected.size > 0 && !selectAll.checked;
  part("library-selected").textContent = selected.size ? `${selected.size} selected` : "";
  for (const id of ["library-booklet", "library-delete"]) {
    find(id, HTMLButtonElement).disabled = selected.size === 0;
  }
}

/** @param {Card} card */
function keptTile(card) {
  const { id, title } = card;
  const actions = [
    { label: "Rename", icon: "pencil", act: () => typeTitle(shelf, id) },
    { label: "Duplicate", icon: "copy", act: () => duplicate(id).catch(complain) },
    { label: "Delete", icon: "trash", act: () => remove([id], `“${title}”`).catch(complain) },
  ];
  const open = () =>
    toCheck ? startChecking(id, filter().search).catch(complain) : openKept(card);
  return tileOf(card, { open, select: (on) => select([id], on), actions });
}

/** @param {Card} card */
function deletedTile(card) {
  const [ids, name] = [[card.id], `“${card.title}”`];
  const actions = [
    { label: "Restore", act: () => setDeleted(ids, false).catch(complain) },
    { label: "Delete for good", icon: "trash", act: () => purge(ids, name).catch(complain) },
  ];
  return tileOf(card, { actions });
}

/**
 * @param {string[]} ids
 * @param {boolean} on
 */
function select(ids, on) {
  for (const id of ids) selected[on ? "add" : "delete"](id);
  showSelection();
}

/** Ticks what the filter lets through, on every page. Unticking leaves nothing selected. */
async function selectEvery() {
  const on = selectAll.checked;
  await loading; // The box can be ticked before the tiles have come.
  select(on ? shelf.shown.map(({ card }) => card.id) : [...selected], on);
  if (!on || !shelf.isPaged) return;
  const ids = await idsOf(filter());
  if (selectAll.checked) select(ids, true);
}

/** @param {string} id */
async function duplicate(id) {
  const [entry, now] = [await load(id), Date.now()];
  if (!entry) return;
  // The original may have been deleted while it was fetched.
  await save(revised({ ...copyOf(entry, newId()), created: now, changed: now, deleted: false }));
}

/**
 * Has the server change entries by itself, which spares fetching each.
 * @param {"delete" | "restore" | "purge"} route
 * @param {string[]} ids
 */
async function request(route, ids) {
  await flush();
  await send("POST", route, { ids });
  otherTabs.postMessage(null);
  announce({});
}

/**
 * @param {string[]} ids
 * @param {boolean} deleted
 */
async function setDeleted(ids, deleted) {
  const atHand = ids.filter((id) => slotWith(id) || isUnsent(id));
  for (const id of atHand) await amend(id, (entry) => ({ ...entry, deleted }));
  const others = ids.filter((id) => !atHand.includes(id));
  if (others.length) await request(deleted ? "delete" : "restore", others);
  select(ids, false);
}

/**
 * @param {string[]} ids
 * @param {string} name
 */
async function remove(ids, name = count(ids.length, "item")) {
  await setDeleted(ids, true);
  const act = () => setDeleted(ids, false).catch(complain);
  tell(`Deleted ${name}.`, { label: "Bring it back", act });
}

/**
 * @param {string[]} ids
 * @param {string} name
 */
async function purge(ids, name = count(ids.length, "item")) {
  if (confirm(`Delete ${name} for good? This can't be undone.`)) await request("purge", ids);
}

function refilter() {
  shelf.rewind();
  showLibrary();
}

watchLibrary(showLibrary);
// Work in other views reorders the list. Old tiles would move under the finger, and take its click.
part("library").addEventListener("leave", () => {
  wasLeft = true;
  [shelf, bin].forEach((one) => one.show(NOTHING));
});
search.oninput = refilter;
selectAll.onchange = () => selectEvery().catch(complain);
part("library-check").onclick = () => {
  toCheck = !toCheck;
  refilter();
};
part("library-titles").onclick = () => typeTitle(shelf, shelf.shown[0]?.card.id);
part("library-delete").onclick = () => remove([...selected]).catch(complain);
part("library-booklet").onclick = () => openBooklet([...selected]).catch(complain);
part("bin-empty").onclick = () => idsOf({ deleted: true }).then(purge).catch(complain);
part("library-save").onclick = () => backUp().catch(complain);
onFile(part("library-restore"), part("library-file"), restore);
