// @ts-check
// Asking the server to read files, and making its answer a puzzle of the library.

/** @import {Cell, ReadingOptions, Source} from "../types.js" */
import { blobOf } from "../download.js";
import { EMPTY, valueAt, withCells } from "../grid.js";
import { attach, loadAttachment } from "../library/store.js";
import { Refusal, upload } from "../server.js";

/** @typedef {any} Answer What /api/extract gives. */

/**
 * Several files are read as the parts of one puzzle.
 * @param {File[]} files
 * @param {ReadingOptions & {fixes?: string, all?: boolean}} options
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function extract(files, options, signal) {
  if (files.length === 1) return upload("extract", files[0], { page: 1, ...options }, signal);
  const parts = files.map(({ size }) => size).join();
  return upload("extract", new File(files, files[0].name), { ...options, parts }, signal);
}

/**
 * @param {Source} source
 * @returns {Promise<File[]>}
 */
export const filesOf = ({ files }) =>
  Promise.all(
    files.map(async (id) => {
      const { file } = (await loadAttachment(id)) ?? {};
      if (!file) throw new Refusal("the library doesn't have this file; open it again");
      return file;
    }),
  );

/**
 * What the answer says about the clues.
 * @param {Answer} answer
 * @returns {Pick<Source, "status" | "repairs" | "doubts" | "causes" | "photo" | "notes">}
 */
export const findingsOf = ({ status, repairs, doubts, causes, photo, remarks }) => ({
  status,
  repairs,
  doubts,
  causes,
  photo,
  notes: remarks,
});

/**
 * All that the answer says. Its picture becomes an attachment.
 * @param {Answer} answer
 * @returns {Partial<Source>}
 */
export function readingOf(answer) {
  const { puzzle, pages, marks, image, mesh, strips } = answer;
  /** @type {Cell[]} */
  const cells = answer.unsure_marks;
  const { width, height } = image ?? {};
  return {
    ...findingsOf(answer),
    puzzle,
    pages,
    vouched: false,
    marks:
      marks &&
      withCells(
        marks,
        cells.map((cell) => ({ ...cell, value: EMPTY })),
      ),
    unsure: cells.map((cell) => ({ ...cell, value: valueAt(marks, cell) })),
    picture:
      image && attach({ image: blobOf(image.data, image.type), width, height, mesh, strips }),
  };
}

/**
 * @param {string} file The attachment.
 * @param {number} page
 * @param {number} index Which of the page's puzzles, from 0.
 */
export const originOf = (file, page, index = 0) => `${file} ${page} ${index}`;
