// Which view is shown, and of which entry. The address holds both, so Back and a reload work.

import { byId } from "./dom.js";
import { addressed, kindOf, moveTo, place } from "./library/place.js";
import { openById, slots } from "./library/slots.js";
import { source } from "./source.js";

const START = "start";
let views = {};
/** The address whose entry is being fetched. */
let arriving = null;

/** The address of a view, with the entry that is open for it. */
function addressOf(view) {
  const id = slots[kindOf(view)]?.entry?.id;
  return `#/${view}${id ? `/${encodeURIComponent(id)}` : ""}`;
}

export function go(name) {
  arriving = null;
  location.hash = addressOf(name);
  route();
  scrollTo(0, 0);
}

/** Each view is a function that brings it up to date, and is called only while it is shown. */
export function startTabs(given) {
  views = given;
  addEventListener("hashchange", followAddress);
  source.watch(() => arriving || route());
  // Not at once, since whoever opens an entry may be about to go to another view with it.
  for (const slot of Object.values(slots)) slot.watchers.push(() => queueMicrotask(followSlot));
  const view = addressed().view || place.view || "read";
  history.replaceState(null, "", addressOf(view));
  route();
}

async function followAddress() {
  const { view, id } = addressed();
  const [kind, address] = [kindOf(view), location.hash];
  if (kind && id && id !== slots[kind].entry?.id) {
    arriving = address;
    await openById(kind, id, () => arriving === address);
    if (arriving !== address) return;
  }
  arriving = null;
  history.replaceState(null, "", addressOf(view));
  route();
  scrollTo(0, 0);
}

/** Another entry in the same view is a step in the history, so that Back finds the earlier one. */
function followSlot() {
  const { view, id } = addressed();
  if (arriving || location.hash === addressOf(view)) return;
  history[id ? "pushState" : "replaceState"](null, "", addressOf(view));
}

/** Makes a view's function safe to call from anywhere: it does nothing while the view is hidden. */
export const whenShown = (name, show) => () => (byId(name).hidden ? undefined : show());

function route() {
  const asked = addressed().view;
  const tab = Object.hasOwn(views, asked) ? asked : "read";
  const puzzle = source.value?.puzzle;
  const ready = tab === "draw" || tab === "library" || puzzle || (tab === "read" && source.value);
  const shown = asked === START || !ready ? START : tab;
  for (const section of document.querySelectorAll("main > section")) {
    if (!section.hidden && section.id !== shown) section.dispatchEvent(new Event("leave"));
    section.hidden = section.id !== shown;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${tab}` && asked !== START ? "page" : null;
  }
  byId("export").disabled = shown === START || tab === "library" || !(tab === "draw" || puzzle);
  if (place.view !== shown) moveTo({ view: shown });
  views[shown]?.();
}
