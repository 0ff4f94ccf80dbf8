// @ts-check
// Boxes of a sentence each.

import { element } from "./dom.js";
import { sentence } from "./words.js";

/**
 * @param {HTMLElement} host
 * @param {string[]} messages
 * @param {string} tone
 */
export function showNotices(host, messages, tone) {
  const className = `notice ${tone}`;
  host.replaceChildren(...messages.map((text) => element("p", { className }, sentence(text))));
}
