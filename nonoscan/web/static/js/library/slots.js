// @ts-check
// The two entries that this tab has open: a puzzle and a drawing.

/** @import {Entry, Parts} from "../types.js" */
/** @import {News} from "./store.js" */
import { Refusal } from "../server.js";
import { dismiss, tell, warn } from "../toast.js";
import { copyOf, covers, newEntry, revised } from "./entries.js";
import { moveTo } from "./place.js";
import { load, save, watchLibrary } from "./store.js";

class Slot {
  /** @type {Entry | null} */
  entry = null;
  /** @type {((before: Entry | null) => void)[]} */
  watchers = [];
  /** Counts up whenever an entry gives way to another, or to none. */
  openings = 0;
  #kind;

  /** @param {"puzzle" | "drawing"} kind */
  constructor(kind) {
    this.#kind = kind;
    watchLibrary((news) => this.#follow(news));
  }

  /** @param {Entry | null | undefined} entry */
  open(entry) {
    if (this.entry && entry?.id !== this.entry.id) {
      this.openings += 1;
      // What a passing message offers to do is meant for the entry that was open.
      dismiss();
    }
    this.#take(entry && !entry.deleted ? entry : null);
    moveTo({ [this.#kind]: this.entry?.id ?? null });
  }

  /**
   * Opens a new entry. The promise is kept when it has been stored.
   * @param {Parts} parts
   */
  add(parts) {
    const entry = newEntry(parts);
    const saving = save(entry);
    this.open(entry);
    return saving;
  }

  /** @param {Parts} parts */
  change(parts) {
    if (!this.entry) return void this.add(parts);
    const entry = revised({ ...this.entry, ...parts, changed: Date.now() });
    save(entry);
    this.#take(entry);
  }

  /** @param {Entry | null} entry */
  #take(entry) {
    const before = this.entry;
    this.entry = entry;
    for (const watcher of this.watchers) watcher(before);
  }

  /** @param {News} news */
  async #follow({ elsewhere, copied }) {
    const id = this.entry?.id;
    if (this.entry && copied && copied.entry.id === id && covers(this.entry, copied.entry)) {
      this.open(copyOf(this.entry, copied.id));
      return tell("This was changed elsewhere at the same time, so you are now working on a copy.");
    }
    if (!id || !elsewhere) return;
    // Null says that the server is away. When it is back, there is news again.
    const stored = await load(id).catch(() => null);
    if (stored === null || id !== this.entry?.id) return;
    if (stored && (covers(this.entry, stored) || !covers(stored, this.entry))) return;
    if (stored && !stored.deleted) return this.#take(stored);
    this.open(null);
    tell("What was open here was deleted elsewhere.");
  }
}

/**
 * One part of a slot's entry, which a view reads, changes and watches.
 * @template {keyof Parts} Name
 */
export class Part {
  #slot;
  #name;
  /** @type {Parts[Name] | null} */
  #fallback;

  /**
   * @param {Slot} slot
   * @param {Name} name
   * @param {Parts[Name] | null} fallback
   */
  constructor(slot, name, fallback = null) {
    this.#slot = slot;
    this.#name = name;
    this.#fallback = fallback;
  }

  get value() {
    return this.#slot.entry?.[this.#name] ?? this.#fallback;
  }

  /** @param {Parts[Name]} value */
  set(value) {
    this.#slot.change({ [this.#name]: value });
  }

  /** @param {Partial<NonNullable<Parts[Name]>>} changes */
  update(changes) {
    this.#slot.change({ [this.#name]: { ...this.value, ...changes } });
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.#slot.watchers.push((before) => {
      if (before?.[this.#name] !== this.#slot.entry?.[this.#name]) watcher();
    });
  }
}

export const slots = { puzzle: new Slot("puzzle"), drawing: new Slot("drawing") };

/**
 * Says why the server could not help. Any other error is a fault.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  warn(error.message);
}

/**
 * Opens an entry of the library, or else none.
 * @param {"puzzle" | "drawing"} kind
 * @param {string} id
 * @param {() => boolean} isWanted Whether the user hasn't gone elsewhere meanwhile.
 */
export async function openById(kind, id, isWanted = () => true) {
  try {
    const entry = await load(id);
    const fits = Boolean(entry?.drawing) === (kind === "drawing");
    if (isWanted()) slots[kind].open(fits ? entry : null);
  } catch (error) {
    complain(error);
  }
}

/** @param {string} id */
export const slotWith = (id) => Object.values(slots).find(({ entry }) => entry?.id === id);

/**
 * Changes an entry, whether or not it is open.
 * @param {string} id
 * @param {(entry: Entry) => Entry} change
 */
export async function amend(id, change) {
  const stored = slotWith(id) ? undefined : await load(id);
  const slot = slotWith(id);
  const before = slot?.entry ?? stored;
  if (!before) return;
  const entry = revised(change(before));
  const saving = save(entry);
  slot?.open(entry);
  await saving;
}
