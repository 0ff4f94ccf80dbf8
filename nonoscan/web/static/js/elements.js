// @ts-check
// Elements whose kind the type checker knows.

/**
 * @template {Element} Found
 * @param {string} id
 * @param {new () => Found} kind
 * @returns {Found}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`#${id} is no ${kind.name}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** Keys belong to an open dialog, and not to the view behind it. */
export const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * Gives `host` these children, and leaves in place those that it has, so they keep the focus.
 * @param {Element} host
 * @param {Element[]} children
 */
export function arrange(host, children) {
  const wanted = new Set(children);
  for (const child of [...host.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (host.children[index] !== child) host.insertBefore(child, host.children[index] ?? null);
  });
}
