// Calls to the JSON routes.

import { warn } from "./toast.js";

/** The server's refusal, or its silence, in words for the user. */
export class Refusal extends Error {
  /** Whether the same request may well succeed later. */
  passing = false;
  unanswered = false;
}

const passing = (message) => Object.assign(new Refusal(message), { passing: true });
const BUSY = 503;

export const silence = () =>
  Object.assign(passing("nonoscan doesn't answer. Check that “nonoscan serve” is still running"), {
    unanswered: true,
  });

/** `read` takes the answer from a response that is no refusal. */
export async function call(address, options, read = (response) => response.json()) {
  let response, answer;
  try {
    response = await fetch(address, options);
    answer = await (response.ok ? read(response) : response.json());
  } catch {
    options?.signal?.throwIfAborted();
    throw silence();
  }
  if (response.status === BUSY) throw passing(answer.error);
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

async function askForInfo() {
  for (;;) {
    try {
      return await call("api/info");
    } catch (error) {
      await new Promise((resolve) => warn(error.message, resolve));
    }
  }
}

/** The version, formats and limits. */
export const info = await askForInfo();

export const post = (route, body, signal) =>
  call(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

export async function upload(route, file, options, signal) {
  if (file.size > info.limits.upload_bytes) {
    const megabytes = info.limits.upload_bytes / 1e6;
    throw new Refusal(`the file is over ${megabytes} MB. Save a smaller copy, and open that`);
  }
  // Sending a folder, or a file that has gone, fails just as if the server were away.
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Refusal(`${file.name}: it can't be read; if it is a folder, drop the files in it`);
  }
  const query = new URLSearchParams({ name: file.name, ...options });
  return call(`api/${route}?${query}`, { method: "POST", body: file, signal });
}

/** A series of requests of which only the newest matters: each one calls off the one before. */
export class Latest {
  #controller;

  cancel() {
    this.#controller?.abort();
  }

  /**
   * Calls `ask(signal)` after `delay` ms, then `done(answer)` or `failed(message, passing)`.
   * `passing` says that trying again is worth offering.
   */
  async run({ ask, done, failed, delay = 0 }) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      signal.throwIfAborted();
      const answer = await ask(signal);
      signal.throwIfAborted();
      await done(answer);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      failed(error.message, error.passing);
    }
  }
}
