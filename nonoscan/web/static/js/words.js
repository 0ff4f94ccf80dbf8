// Small pieces of wording.

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A message from the server, as a sentence. */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const lineName = ({ line, number }) => `${capital(line)} ${number}`;

export const sizeText = ({ width, height }) => `${width} × ${height}`;

export function clock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
