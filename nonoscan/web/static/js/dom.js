// Finding and making elements. Text goes in as text nodes, so nothing a user brings becomes markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** An HTML element with the given properties and children. */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return Object.assign(made, properties);
}

/** An SVG element with the given attributes and children. */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const icon = (name) =>
  shape("svg", { class: "icon", "aria-hidden": true }, shape("use", { href: `icons.svg#${name}` }));

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);

/** Marks the button with this value as the chosen one of its group. */
export function press(group, value) {
  for (const choice of group.querySelectorAll("button[value]")) {
    choice.ariaPressed = choice.value === value;
  }
}

/** Calls `choose` with the value of whichever button of the group is clicked. */
export function onChoice(group, choose) {
  group.addEventListener("click", ({ target }) => {
    const choice = target.closest("button[value]");
    if (choice) choose(choice.value);
  });
}

/** Opens the file picker of `input` from `opener`, and hands on the chosen files. */
export function onFile(opener, input, take) {
  opener.addEventListener("click", () => input.click());
  input.onchange = () => {
    const files = [...input.files];
    // Without this, choosing the same file twice would pass unnoticed.
    input.value = "";
    if (files.length) take(...files);
  };
}

export const isTyping = ({ target }) =>
  target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=color])");
