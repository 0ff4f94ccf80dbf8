// The card at the end of a game: the picture and the score.

import { thumbnail } from "../board/paths.js";
import { button, byId, element } from "../dom.js";
import { Latest, post } from "../server.js";
import { clock, sentence } from "../words.js";

const requests = new Latest();
let scored;

export function showFinish(puzzle, { marks, log, hints }) {
  byId("finish-picture").replaceChildren(thumbnail(marks, puzzle));
  const key = JSON.stringify([puzzle, log]);
  if (key === scored) return;
  scored = key;
  requests.cancel();
  showFigures({});
  byId("finish-note").textContent = log.length ? "Every clue is met." : "It was finished already.";
  if (log.length === 0) return;
  requests.run({
    ask: (signal) => post("score", { puzzle, log: log.join() }, signal),
    done: ({ score, seconds, wrong_moves: wrong }) =>
      showFigures({
        Score: `${Math.round(score * 100)}%`,
        Time: clock(seconds * 1000),
        "Wrong moves": wrong ?? "?",
        Hints: hints,
      }),
    failed: (error, passing) => {
      const again = () => {
        scored = null;
        showFinish(puzzle, { marks, log, hints });
      };
      const offer = passing ? [button("Try again", again)] : [];
      byId("finish-note").replaceChildren(`No score. ${sentence(error)} `, ...offer);
    },
  });
}

function showFigures(figures) {
  const pair = ([name, value]) => [element("dt", {}, name), element("dd", {}, value)];
  byId("finish-figures").replaceChildren(...Object.entries(figures).flatMap(pair));
  byId("finish").scrollIntoView({ block: "nearest" });
}
