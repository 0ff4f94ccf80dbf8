// Starts the page.

import "./dialogs.js";
import "./export.js";
import "./random.js";
import "./read/start.js";
import "./theme.js";
import { showDraw } from "./draw/view.js";
import { resume } from "./library/upkeep.js";
import { showLibrary } from "./library/view.js";
import { showPlay } from "./play/view.js";
import { showRead } from "./read/view.js";
import { showSolve } from "./solve/view.js";
import { startTabs } from "./tabs.js";

await resume();
startTabs({
  read: showRead,
  solve: showSolve,
  play: showPlay,
  draw: showDraw,
  library: showLibrary,
});
