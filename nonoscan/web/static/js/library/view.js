// @ts-check
// Library: everything that is kept, and what can be done with it.

/** @import {Card} from "../types.js" */
import { onFile } from "../dom.js";
import { arrange, find, part } from "../elements.js";
import { go, whenShown } from "../tabs.js";
import { tell } from "../toast.js";
import { count } from "../words.js";
import { backUp, restore } from "./backup.js";
import { openBooklet } from "./booklet.js";
import { copyOf, newId, retitled, revised } from "./entries.js";
import { amend, slots } from "./slots.js";
import { allCards, load, purge, save, watchLibrary } from "./store.js";
import { tileOf } from "./tile.js";
import { askToPersist } from "./upkeep.js";

const search = find("library-search", HTMLInputElement);
const selectAll = find("library-all", HTMLInputElement);
/** @type {Set<string>} */
const selected = new Set();
/** @type {Map<string, HTMLElement>} */
let tiles = new Map();
/** @type {Card[]} */
let cards = [];
let loading = false;
let outdated = false;

export const showLibrary = whenShown("library", async () => {
  outdated = true;
  if (loading) return;
  loading = true;
  while (outdated) {
    outdated = false;
    cards = (await allCards()).sort((one, other) => other.changed - one.changed);
  }
  loading = false;
  showCards();
});

const deleted = () => cards.filter((card) => card.deleted);

function listed() {
  const wanted = search.value.trim().toLowerCase();
  return cards.filter((card) => !card.deleted && card.title.toLowerCase().includes(wanted));
}

const chosen = () => listed().filter(({ id }) => selected.has(id));

/** @param {Card} card */
const keyOf = ({ id, versions }) => JSON.stringify([id, versions]);

function showCards() {
  tiles = new Map(cards.map((card) => [keyOf(card), tiles.get(keyOf(card)) ?? makeTile(card)]));
  const tileFor = (/** @type {Card} */ card) => tiles.get(keyOf(card)) ?? [];
  const [shown, binned, picked] = [listed(), deleted(), chosen()];
  arrange(part("library-list"), shown.flatMap(tileFor));
  arrange(part("bin-list"), binned.flatMap(tileFor));
  for (const card of shown) {
    const box = tiles.get(keyOf(card))?.querySelector("input");
    if (box) box.checked = selected.has(card.id);
  }
  const kept = cards.length - binned.length;
  part("library-count").textContent = count(kept, "item");
  part("library-empty").hidden = kept > 0;
  part("library-unmatched").hidden = kept === 0 || shown.length > 0;
  part("library-tools").hidden = kept === 0;
  part("bin").hidden = binned.length === 0;
  part("bin-count").textContent = `Deleted (${binned.length})`;
  selectAll.checked = picked.length > 0 && picked.length === shown.length;
  selectAll.indeterminate = picked.length > 0 && !selectAll.checked;
  find("library-save", HTMLButtonElement).disabled = cards.length === 0;
  for (const id of ["library-booklet", "library-delete"]) {
    find(id, HTMLButtonElement).disabled = picked.length === 0;
  }
}

/** @param {Card} card */
function makeTile(card) {
  if (card.deleted) {
    const actions = [
      { label: "Restore", act: () => setDeleted([card], false) },
      { label: "Delete for good", icon: "trash", act: () => deleteForGood([card]) },
    ];
    return tileOf(card, { actions });
  }
  const actions = [
    { label: "Rename", icon: "pencil", act: rename },
    { label: "Duplicate", icon: "copy", act: duplicate },
    { label: "Delete", icon: "trash", act: () => remove([card]) },
  ];
  return tileOf(card, { open, select: (on) => select([card], on), actions });
}

/**
 * @param {Card[]} some
 * @param {boolean} on
 */
function select(some, on) {
  for (const { id } of some) selected[on ? "add" : "delete"](id);
  showCards();
}

/** @param {Card} card */
async function open({ id, kind, state }) {
  const entry = await load(id);
  if (!entry) return;
  slots[kind].open(entry);
  const puzzle = entry.source?.puzzle;
  const unfinished =
    state === "Doubtful" || !puzzle?.rows.flat().length || !puzzle.columns.flat().length;
  go(kind === "drawing" ? "draw" : unfinished ? "read" : "play");
}

/** @param {Card} card */
function rename({ id, title }) {
  const dialog = find("rename-dialog", HTMLDialogElement);
  const field = find("rename-title", HTMLInputElement);
  const submit = () => {
    dialog.close();
    if (field.value !== title) amend(id, (entry) => retitled(entry, field.value.trim()));
  };
  field.value = title;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The focus goes back to the button that opened the dialog, which Enter would press again.
    event.preventDefault();
    submit();
  };
  part("rename-save").onclick = submit;
  dialog.showModal();
  field.select();
}

/** @param {Card} card */
async function duplicate({ id }) {
  const [entry, now] = [await load(id), Date.now()];
  if (entry) save(revised({ ...copyOf(entry, newId()), created: now, changed: now }));
}

/**
 * @param {Card[]} some
 * @param {boolean} gone
 */
async function setDeleted(some, gone) {
  for (const { id } of some) selected.delete(id);
  await Promise.all(some.map(({ id }) => amend(id, (entry) => ({ ...entry, deleted: gone }))));
}

/** @param {Card[]} some */
const nameOf = (some) => (some.length === 1 ? `“${some[0].title}”` : count(some.length, "item"));

/** @param {Card[]} some */
async function remove(some) {
  await setDeleted(some, true);
  tell(`Deleted ${nameOf(some)}.`, { label: "Bring it back", act: () => setDeleted(some, false) });
}

/** @param {Card[]} some */
function deleteForGood(some) {
  if (confirm(`Delete ${nameOf(some)} for good? This can't be undone.`))
    purge(some.map(({ id }) => id));
}

watchLibrary(() => {
  if (slots.puzzle.entry || slots.drawing.entry || cards.length) askToPersist();
  showLibrary();
});
search.oninput = showCards;
selectAll.onchange = () => select(listed(), selectAll.checked);
part("library-delete").onclick = () => remove(chosen());
part("library-booklet").onclick = () =>
  openBooklet(
    chosen()
      .sort((one, other) => one.created - other.created)
      .map(({ id }) => id),
  );
part("bin-empty").onclick = () => deleteForGood(deleted());
part("library-save").onclick = backUp;
onFile(part("library-restore"), part("library-file"), restore);
