// @ts-check
// What a change did to an entry, as a JSON Patch (RFC 6902), so that a move sends only the move.

/** @typedef {{op: "add" | "remove" | "replace", path: string, value?: unknown}} Operation */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {unknown} value */
const isRecord = (value) => value instanceof Object && !Array.isArray(value);

/**
 * @param {any} before Plain JSON data, as is `after`.
 * @param {any} after
 * @returns {Operation[]}
 */
export function patchOf(before, after, path = "") {
  if (before === after) return [];
  if (isRecord(before) && isRecord(after)) return recordPatch(before, after, path);
  const areLists = Array.isArray(before) && Array.isArray(after);
  if (areLists && after.length >= before.length / 2) return listPatch(before, after, path);
  return [{ op: "replace", path, value: after }];
}

/** @type {(before: any, after: any, path: string) => Operation[]} */
const recordPatch = (before, after, path) =>
  Object.keys({ ...before, ...after }).flatMap((key) => {
    const place = `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    if (!Object.hasOwn(after, key)) return [{ op: "remove", path: place }];
    if (!Object.hasOwn(before, key)) return [{ op: "add", path: place, value: after[key] }];
    return patchOf(before[key], after[key], place);
  });

/**
 * A history that is full loses its oldest steps as it gains new ones, and the rest move up.
 * @param {unknown[]} before
 * @param {unknown[]} after
 * @param {string} path
 */
function listPatch(before, after, path) {
  const follows = (/** @type {number} */ start) =>
    before.slice(start).every((step, at) => same(step, after[at]));
  const isHistory = path.endsWith("/past");
  const found = isHistory ? before.findIndex((step, at) => same(step, after[0]) && follows(at)) : 0;
  const dropped = Math.max(found, 0);
  const kept = before.slice(dropped);
  /** @type {Operation[]} */
  const patch = Array(dropped).fill({ op: "remove", path: `${path}/0` });
  for (let at = kept.length - 1; at >= after.length; at--)
    patch.push({ op: "remove", path: `${path}/${at}` });
  return patch.concat(
    after.flatMap((value, at) =>
      at < kept.length
        ? patchOf(kept[at], value, `${path}/${at}`)
        : [{ op: "add", path: `${path}/-`, value }],
    ),
  );
}
