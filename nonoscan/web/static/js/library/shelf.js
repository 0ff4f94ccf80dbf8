// @ts-check
// A list of tiles, a page at a time.

/** @import {Card} from "../types.js" */
/** @import {Filter, Page} from "./finding.js" */
import { button, element } from "../dom.js";
import { arrange, part } from "../elements.js";
import { pageOf } from "./finding.js";

/** It fills the rows of every width, from two tiles to six. */
const PAGE_TILES = 60;

export class Shelf {
  /** @type {{card: Card, tile: HTMLElement}[]} */
  shown = [];
  #offset = 0;
  #matching = 0;
  #list;
  #pager;
  #makeTile;
  #refresh;
  #range = element("span");
  #back = button("Newer", () => this.turn(-1));
  #on = button("Older", () => this.turn(1));

  /**
   * @param {string} name Its elements are #name-list and #name-pages.
   * @param {(card: Card) => HTMLElement} makeTile
   * @param {() => Promise<void> | undefined} refresh Has `fetch` and `show` called.
   */
  constructor(name, makeTile, refresh) {
    this.#list = part(`${name}-list`);
    this.#pager = part(`${name}-pages`);
    this.#makeTile = makeTile;
    this.#refresh = refresh;
    this.#pager.append(this.#back, this.#range, this.#on);
  }

  get isPaged() {
    return this.#matching > PAGE_TILES;
  }

  get hasMore() {
    return this.#offset + PAGE_TILES < this.#matching;
  }

  rewind() {
    this.#offset = 0;
  }

  /** @param {number} pages */
  async turn(pages) {
    this.#offset = Math.max(0, this.#offset + pages * PAGE_TILES);
    await this.#refresh();
    this.#list.parentElement?.scrollIntoView();
  }

  /**
   * The page that is turned to, or the last one if the list has shrunk.
   * @param {Filter} filter
   * @returns {Promise<Page>}
   */
  async fetch(filter) {
    const page = await pageOf(filter, this.#offset, PAGE_TILES);
    if (this.#offset === 0 || this.#offset < page.matching) return page;
    this.#offset = Math.max(0, Math.ceil(page.matching / PAGE_TILES) - 1) * PAGE_TILES;
    return this.fetch(filter);
  }

  /**
   * A tile stays as it is while its entry does, and while its title is being typed.
   * @param {Pick<Page, "cards" | "matching">} page
   */
  show({ cards, matching }) {
    const before = new Map(this.shown.map((each) => [each.card.id, each]));
    this.shown = cards.map((card) => {
      const old = before.get(card.id);
      const isCurrent = JSON.stringify(old?.card.versions) === JSON.stringify(card.versions);
      const stays = old && (isCurrent || old.tile.querySelector(".title"));
      return stays ? old : { card, tile: this.#makeTile(card) };
    });
    arrange(
      this.#list,
      this.shown.map(({ tile }) => tile),
    );
    this.#matching = matching;
    const last = Math.min(this.#offset + PAGE_TILES, matching);
    this.#range.textContent = `${this.#offset + 1} to ${last} of ${matching}`;
    this.#pager.hidden = !this.isPaged;
    this.#back.disabled = this.#offset === 0;
    this.#on.disabled = !this.hasMore;
  }
}
