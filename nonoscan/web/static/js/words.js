// Small pieces of wording.

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** What stands in for a remedy that names one of the command line's flags. Others are left out. */
const REMEDIES = {
  "--from": "give the file the extension of its format",
};

/** A message from the server, as a sentence. */
export function sentence(message) {
  const [cause, ...remedies] = message.split("; ");
  const onThePage = (remedy) => {
    const [flag] = remedy.match(/--[a-z]+/) ?? [];
    return flag ? (REMEDIES[flag] ?? []) : remedy;
  };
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
