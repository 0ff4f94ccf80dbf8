// @ts-check
// The shapes of what the page holds and stores. Only the type checker reads this file.

/**
 * @typedef {{row: number, column: number}} Cell
 * @typedef {Cell & {value: string}} Mark
 * @typedef {{line: "row" | "column", number: number}} Line
 * @typedef {{width: number, height: number}} Size
 * @typedef {(number | null | [number | null, string])[]} Clue A length of null is unknown.
 * @typedef {Record<string, string>} Colors Each letter's #rrggbb.
 * @typedef {{past: any[], future: any[]}} Steps
 */

/**
 * @typedef {object} Puzzle The JSON format.
 * @property {number} width
 * @property {number} height
 * @property {Colors} colors
 * @property {(Clue | null)[]} rows
 * @property {(Clue | null)[]} columns
 * @property {string[] | null} givens
 * @property {string[] | null} [goal]
 * @property {string} [title]
 * @property {string} [background]
 */

/**
 * @typedef {{cause: string, side?: string}} Cause
 * @typedef {{page?: number, corners?: string, size?: string}} ReadingOptions
 */

/**
 * @typedef {object} Source A puzzle, and how it was read.
 * @property {string} id
 * @property {string} name
 * @property {Puzzle | null} puzzle Null while a picture waits for its corners.
 * @property {string[]} files Attachments: the file that was read, or the pictures that were joined.
 * @property {string | null} picture An attachment: the image, and where the puzzle lies on it.
 * @property {string | null} origin Names where it came from, so that it isn't added twice.
 * @property {ReadingOptions} options
 * @property {number} pages
 * @property {string[] | null} marks The board that the file had, less the unsure marks.
 * @property {(Mark & {settled?: boolean})[]} unsure Each with what it seemed to be.
 * @property {string | null} status
 * @property {Line[]} repairs
 * @property {(Line & {suggested?: Clue | null})[]} doubts
 * @property {Cause[]} causes
 * @property {boolean} photo
 * @property {string[]} notes
 * @property {Line[]} checked The lines that the user has typed or confirmed.
 * @property {boolean} edited
 * @property {boolean} [vouched] The user says that the clues are whole and right.
 * @property {string} [drawn] The version of the drawing that it was made from.
 * @property {Steps} history
 */

/**
 * @typedef {object} Game
 * @property {string[]} marks
 * @property {string[] | null} [spare] The marks from before the puzzle lost lines or colours.
 * @property {Steps} history
 * @property {string[]} log
 * @property {number} hints
 */

/**
 * @typedef {{frame: Size, cells: (Cell & {color: string | null})[]}} Touches
 *   Cells that were changed by hand while the traced picture had the size `frame`.
 * @typedef {object} Tracing
 * @property {string} id An attachment: the file.
 * @property {{side?: number, threshold?: number, colors?: number, invert?: boolean}} options
 * @property {Size | null} natural The size that the picture gets by itself.
 * @property {{frame: Size, grid: string[], colors: Colors} | null} base What the sliders last gave.
 * @property {Touches[]} touches
 */

/**
 * @typedef {object} Picture
 * @property {string[]} grid
 * @property {Colors} colors
 * @property {string} background
 * @property {Cell[]} revealed
 * @property {Tracing | null} [tracing]
 * @typedef {{picture: Picture, title: string, history: Steps}} Drawing
 */

/**
 * @typedef {Record<string, number>} Versions For each tab or command, its last change.
 * @typedef {{source?: Source, game?: Game | null, drawing?: Drawing}} Parts
 * @typedef {object} Stamp
 * @property {string} id
 * @property {number} created
 * @property {number} changed
 * @property {boolean} deleted
 * @property {Versions} versions
 * @property {string} writer The tab that changed it last.
 * @property {string[]} attachments Every one that it has used, since Undo may want it again.
 * @typedef {Stamp & Parts} Entry One thing in the library: a puzzle with its game, or a drawing.
 */

/**
 * @typedef {object} Summary
 * @property {"puzzle" | "drawing"} kind
 * @property {string} title
 * @property {string} state
 * @property {string | null} origin
 * @property {(Size & {grid: string[], colors: Colors, background?: string}) | null} face
 * @typedef {Stamp & Summary} Card What the list shows of an entry.
 */

/** @typedef {{id: string, file?: File, image?: Blob, [key: string]: any}} Attachment */

export {};
