// A passing message at the foot of the page.

import { button, byId, element } from "./dom.js";
import { sentence } from "./words.js";

const SHOWN_MS = 8000;
let timer;

function hide() {
  byId("toast").replaceChildren();
}

function show(className, text, offer) {
  const action = offer
    ? button(offer.label, () => {
        hide();
        offer.act();
      })
    : button("Dismiss", hide);
  byId("toast").replaceChildren(element("div", { className }, element("p", {}, text), action));
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS);
}

/** `offer` is an optional {label, act}, shown as a button. */
export const tell = (text, offer) => show("", text, offer);

export const warn = (text) => show("bad", sentence(text));
