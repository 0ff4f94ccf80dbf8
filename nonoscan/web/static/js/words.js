// Small pieces of wording.

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The page's own words for the command line's flags. */
const CONTROLS = [
  [/--unique givens/g, "revealing cells"],
  [/--colors (\d)/g, "$1 Colours"],
  [/--colors/g, "Colours"],
  [/--size/g, "Size"],
  [/--threshold/g, "Threshold"],
  [/--from (nin|txt)/g, "the extension .$1"],
];
const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/** A remedy as the page can carry it out, in a list that is empty if it can't. */
function onThePage(remedy) {
  const named = CONTROLS.reduce((text, [flag, words]) => text.replace(flag, words), remedy);
  const isPossible = (way) => !/--[a-z]/.test(way);
  if (isPossible(named)) return [named];
  const ways = named.match(/^try (.*)/)?.[1].split(/,? or |, /) ?? [];
  return ways.some(isPossible) ? [`try ${EITHER.format(ways.filter(isPossible))}`] : [];
}

/** A message from the server, as a sentence. Flags stand only in its remedies. */
export function sentence(message) {
  const [cause, ...remedies] = message.split("; ");
  const text = capital([cause, ...remedies.flatMap(onThePage)].join("; "));
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

export const lineName = ({ line, number }) => `${capital(line)} ${number}`;

export const sizeText = ({ width, height }) => `${width} × ${height}`;

export function clock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
