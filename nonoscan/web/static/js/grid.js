// Grids and marks: one string a row. As in the JSON routes, a cell is {row, column} and a line is
// {line, number}, both counted from 1.

export const FILLED = "#";
export const EMPTY = ".";
export const CROSSED = "x";

/** The colour of empty cells, where a puzzle names none. */
export const PAPER = "#ffffff";

export const isInk = (value) => value !== EMPTY && value !== CROSSED;

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export const blankGrid = ({ width, height }) => Array(height).fill(EMPTY.repeat(width));

export const sizeOf = (grid) => ({ width: grid[0].length, height: grid.length });

export const valueAt = (grid, { row, column }) => grid[row - 1]?.[column - 1];

export const sameCell = (one, other) => one.row === other.row && one.column === other.column;

/** Every cell, each with its `value`. */
export const cellsOf = (grid) =>
  grid.flatMap((values, top) =>
    [...values].map((value, left) => ({ row: top + 1, column: left + 1, value })),
  );

/** A copy of the grid in which each of the cells has its `value`. */
export function withCells(grid, cells) {
  const rows = grid.map((row) => [...row]);
  for (const { row, column, value } of cells) rows[row - 1][column - 1] = value;
  return rows.map((row) => row.join(""));
}

/** The grid with every filled cell in one ink. */
export const withInk = (grid, ink) => grid.map((row) => row.replace(/[^.x]/g, ink));

export const resized = (grid, { width, height }) =>
  upTo(height).map((row) => (grid[row - 1] ?? "").slice(0, width).padEnd(width, EMPTY));

export const linesOf = ({ width, height }) => [
  ...upTo(height).map((number) => ({ line: "row", number })),
  ...upTo(width).map((number) => ({ line: "column", number })),
];

export const sameLine = (one, other) => one.line === other.line && one.number === other.number;

export const valuesAlong = (grid, { line, number }) =>
  line === "row" ? grid[number - 1] : grid.map((row) => row[number - 1]).join("");

/** The cells of the straight path between two cells, both included. */
export function cellsBetween(from, to) {
  const [down, across] = [to.row - from.row, to.column - from.column];
  const steps = Math.max(Math.abs(down), Math.abs(across));
  return [
    from,
    ...upTo(steps).map((step) => ({
      row: from.row + Math.round((down * step) / steps),
      column: from.column + Math.round((across * step) / steps),
    })),
  ];
}
