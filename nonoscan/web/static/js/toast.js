// A passing message at the foot of the page.

import { button, byId, element } from "./dom.js";
import { sentence } from "./words.js";

const SHOWN_MS = 8000;
let timer;

export function dismiss() {
  byId("toast").replaceChildren();
}

function show(className, text, offer) {
  const action = offer
    ? button(offer.label, () => {
        dismiss();
        offer.act();
      })
    : button("Dismiss", dismiss);
  const actions = offer?.stays ? [action, button("Dismiss", dismiss, "quiet")] : [action];
  byId("toast").replaceChildren(element("div", { className }, element("p", {}, text), ...actions));
  clearTimeout(timer);
  if (!offer?.stays) timer = setTimeout(dismiss, SHOWN_MS);
}

/** `offer` is an optional {label, act}, shown as a button. */
export const tell = (text, offer) => show("", text, offer);

/** With `again`, the message stays, and offers to call it. */
export const warn = (text, again) =>
  show("bad", sentence(text), again && { label: "Try again", act: again, stays: true });
