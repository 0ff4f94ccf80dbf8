// Which view is shown. The address holds it, so Back and a reload both work.

import { byId } from "./dom.js";
import { moveTo, place } from "./library/place.js";
import { source } from "./source.js";

const START = "start";
let views = {};

export function go(name) {
  location.hash = `#/${name}`;
  route();
  scrollTo(0, 0);
}

/** Each view is a function that brings it up to date, and is called only while it is shown. */
export function startTabs(given) {
  views = given;
  addEventListener("hashchange", () => {
    route();
    scrollTo(0, 0);
  });
  source.watch(route);
  if (!location.hash && place.view) history.replaceState(null, "", `#/${place.view}`);
  route();
}

/** Makes a view's function safe to call from anywhere: it does nothing while the view is hidden. */
export const whenShown = (name, show) => () => (byId(name).hidden ? undefined : show());

function route() {
  const asked = location.hash.slice("#/".length);
  const tab = Object.hasOwn(views, asked) ? asked : "read";
  const puzzle = source.value?.puzzle;
  const ready = tab === "draw" || tab === "library" || puzzle || (tab === "read" && source.value);
  const shown = asked === START || !ready ? START : tab;
  for (const section of document.querySelectorAll("main > section")) {
    section.hidden = section.id !== shown;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${tab}` && asked !== START ? "page" : null;
  }
  byId("export").disabled = shown === START || tab === "library" || !(tab === "draw" || puzzle);
  if (place.view !== shown) moveTo({ view: shown });
  views[shown]?.();
}
