// @ts-check
// On a narrow screen advice stands under the board, and both must be in sight.

/** @import {Board} from "../board/board.js" */
import { part } from "../elements.js";

/**
 * Gives the board no more height than the advice leaves, and scrolls to both.
 * @param {Board} board
 */
export function showTogether(board) {
  const [stage, help] = [part("play-stage"), part("help")];
  const height = (/** @type {Element} */ box) => box.getBoundingClientRect().height;
  const besides =
    help.getBoundingClientRect().bottom - stage.getBoundingClientRect().top - height(board.window);
  stage.style.setProperty("--besides", `${Math.ceil(besides)}px`);
  board.refit();
  help.scrollIntoView({ block: "nearest" });
  stage.scrollIntoView({ block: "nearest" });
}
