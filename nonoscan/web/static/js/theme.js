// Light or dark: the system's choice, until the user makes one.

import { byId } from "./dom.js";
import { Saved } from "./saved.js";

const theme = new Saved("theme", "system");
const apply = () => (document.documentElement.dataset.theme = theme.value);

byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const opposite = system === "dark" ? "light" : "dark";
  theme.set(theme.value === opposite ? "system" : opposite);
};
theme.watch(apply);
apply();
