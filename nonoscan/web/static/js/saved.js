// Settings that outlive a reload. Each record in localStorage is {version, value}.

const VERSION = 1;

export class Saved {
  #key;
  #watchers = [];

  constructor(name, fallback) {
    this.#key = `nonoscan.${name}`;
    this.value = this.#load() ?? fallback;
    // Another tab of the page changed it: follow, rather than later write over its work.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#take(this.#load() ?? fallback);
    });
  }

  set(value) {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version: VERSION, value }));
    } catch {
      // The setting still holds in this tab.
    }
    this.#take(value);
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }

  #take(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  #load() {
    try {
      const text = localStorage.getItem(this.#key);
      const record = JSON.parse(text);
      if (record === null || record.version === VERSION) return record?.value;
      // Another release wrote this. Set it aside, where the next save won't destroy it.
      localStorage.setItem(`${this.#key}.version-${record.version}`, text);
    } catch {
      // Storage that is damaged or turned off leaves a fresh page.
    }
    return null;
  }
}
