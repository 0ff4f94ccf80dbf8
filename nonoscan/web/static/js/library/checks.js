// @ts-check
// Whether data from a file, or from another release, is whole enough for the page to show.

/** @import {Entry} from "../types.js" */

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => value === null || value === undefined || check(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(fields: Record<string, Check>) => Check} */
const record = (fields) => (value) =>
  value instanceof Object && Object.entries(fields).every(([name, check]) => check(value[name]));
/** @type {(check: Check) => Check} */
const mapOf = (check) => (value) => value instanceof Object && Object.values(value).every(check);

/** @type {Check} */
const color = (value) => /^#[0-9a-f]{6}$/i.test(value);
/** @type {Check} */
const colors = (value) => mapOf(color)(value) && /^[a-z]*$/.test(Object.keys(value).join(""));
/** @type {Check} */
const grid = (value) =>
  listOf((row) => text(row) && /^[#.a-z]+$/.test(row) && row.length === value[0].length)(value) &&
  value.length > 0;
const number = Number.isFinite;
const cell = record({ row: number, column: number });
const line = record({ line: (kind) => kind === "row" || kind === "column", number });
const clues = listOf(
  optional(listOf((run) => optional(number)(Array.isArray(run) ? run[0] : run))),
);
const steps = record({ past: Array.isArray, future: Array.isArray });

/** @type {Check} */
const puzzle = (value) =>
  record({
    rows: clues,
    columns: clues,
    colors,
    givens: optional(grid),
    title: optional(text),
    background: optional(color),
  })(value) &&
  value.width * value.height > 0 &&
  value.rows.length === value.height &&
  value.columns.length === value.width;

const source = record({
  id: text,
  name: text,
  puzzle: optional(puzzle),
  files: listOf(text),
  options: record({}),
  marks: optional(grid),
  unsure: listOf(cell),
  repairs: listOf(line),
  doubts: listOf(line),
  checked: listOf(line),
  causes: listOf(record({ cause: text })),
  notes: listOf(text),
  history: steps,
});
const game = record({ marks: grid, spare: optional(grid), history: steps, log: listOf(text) });
const picture = record({ grid, colors, background: color, revealed: listOf(cell) });

const entry = record({
  id: text,
  writer: text,
  created: number,
  changed: number,
  versions: mapOf(number),
  attachments: listOf(text),
  source: optional(source),
  game: optional(game),
  drawing: optional(record({ picture, title: text, history: steps })),
});

/**
 * @param {any} value
 * @returns {value is Entry}
 */
export const isEntry = (value) => entry(value) && Boolean(value.source) !== Boolean(value.drawing);
