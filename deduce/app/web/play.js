// The screen on which a puzzle is solved, saved and shared.
import { Adviser } from "./adviser.js";
import { Desk } from "./desk.js";
import { announce, button, h, iconButton, labelled, openDialog } from "./dom.js";
import { ask } from "./engine.js";
import { Game, showKeys } from "./game.js";
import { addressOf, keyOf, pack, packSome, partsFor, recall, saveGame } from "./store.js";

const MOST_UNDONE = 500; // changes that are saved

export class Play extends Game {
  /**
   * @param {Table} table
   * @param {Record<string, string>} address what names the puzzle in this page's address
   */
  constructor(table, address) {
    /** @type {SavedGame | undefined} */
    const saved = recall(keyOf(table.puzzle));
    const links = [
      button("Rules", () => this.showRules(), { class: "narrow-only" }),
      h("a", { class: "wide-only", href: addressOf({ new: table.genre }) }, "New puzzle"),
      h("a", { class: "wide-only", href: addressOf({ course: table.genre }) }, "Learn"),
      button("Share", () => this.share(), { class: "wide-only" }),
      iconButton("menu", "Menu", () => this.showMenu()),
    ];
    super(new Desk(table.title, table, links), table, saved ?? {});
    this.address = address;
    this.adviser = new Adviser(this);
    /** @type {Review["keys"]} */
    this.keys = undefined;
    /** @type {{from: string[], name: string} | undefined} the step of a walkthrough on show */
    this.step = undefined;
    this.offer();
    this.rest();
    this.review();
    ask({ do: "warm", puzzle: table.puzzle }).catch(() => {});
    // Another tab may be playing the same puzzle, and must not be overwritten by this one.
    const follow = (/** @type {StorageEvent} */ { key }) => {
      if (key !== keyOf(table.puzzle)) return;
      this.marks.restore(recall(key) ?? {});
      this.rest();
      this.offer();
      this.review();
    };
    addEventListener("storage", follow, { signal: this.desk.signal });
  }

  /** @param {string[]} marks that come with the puzzle; those that they replace can be had back */
  receive(marks) {
    const hadSome = this.marks.held.size > 0;
    this.marks.replace(marks);
    const change = this.marks.commit();
    this.settle(change);
    if (!hadSome || !change.length) return;
    const text = "This position has taken the place of the one that you had for this puzzle.";
    this.say("advice", [text], [button("Go back to mine", () => this.travel(true)), this.closer()]);
  }

  rest() {
    super.rest();
    const { adviser } = this;
    if (this.step) history.replaceState(null, "", addressOf(this.address));
    this.step = undefined;
    if (this.keys) return this.congratulate(this.keys);
    const extras = this.questions().map(([name, ask]) => button(name, ask));
    const actions = [
      button("Hint", () => adviser.hint(1), { class: "primary" }),
      button("Check", () => adviser.check()),
      button("Why?", () => adviser.why()),
      button("More", () => this.showMenu(), { class: "narrow-only" }),
    ];
    const how = h("p", { class: "how narrow-only" }, this.hand.tool?.how);
    const more = h("div", { class: "chips wide-only" }, ...extras);
    this.say("idle", [...this.warnings(), how, ...this.rules(), more], actions);
  }

  warnings() {
    return this.table.warnings.map((it) => h("p", { class: "warning" }, `Note: ${it}`));
  }

  rules() {
    const { rules, credit } = this.table;
    return [...rules.map((it) => h("p", {}, it)), credit && h("p", { class: "credit" }, credit)];
  }

  showRules() {
    openDialog("Rules", ...this.warnings(), ...this.rules());
  }

  /** @returns {[string, () => unknown][]} */
  questions() {
    const { adviser } = this;
    return [
      ["All the moves", () => adviser.moves()],
      ["Walkthrough from here", () => adviser.walkthrough(this.marks.position())],
      ["Walkthrough from the start", () => adviser.walkthrough([])],
      ["How hard is it?", () => adviser.rating()],
    ];
  }

  showMenu() {
    const { genre, puzzle } = this.table;
    const go = (/** @type {Record<string, string>} */ parts) => location.assign(addressOf(parts));
    /** @type {[string, () => unknown][]} */
    const others = [
      ["Share", () => this.share()],
      ["Start again", () => this.restart()],
      ["Edit the clues", async () => go({ edit: await pack(puzzle) })],
      ["New puzzle", () => go({ new: genre })],
      ["Learn the techniques", () => go({ course: genre })],
      ["Keys", showKeys],
    ];
    const lists = [this.questions(), others].map((items) =>
      h(
        "div",
        { class: "menu" },
        ...items.map(([name, act]) => button(name, () => [dialog.close(), act()])),
      ),
    );
    const dialog = openDialog("Menu", ...lists);
  }

  restart() {
    this.marks.replace([]);
    this.commit();
    announce("The board is clear. Undo brings your marks back.");
  }

  /** @param {string} key */
  shortcut(key) {
    const { adviser } = this;
    const grows = !this.isAtRest && this.overlay.length && all(this.desk.bar, ".primary")[0];
    if (key === "h" && grows) grows.click();
    else if (key === "h") adviser.hint(1);
    else if (key === "k") adviser.check();
    else if (key === "w") adviser.why();
    return ["h", "k", "w"].includes(key);
  }

  /** @param {string[]} change */
  settle(change) {
    this.keys = undefined;
    super.settle(change);
    this.save();
  }

  save() {
    const { held, past, future, automatic } = this.marks;
    const { puzzle, title, warnings } = this.table;
    const marks = { marks: [...held], past: past.slice(-MOST_UNDONE), future };
    saveGame({ puzzle, title, warnings, ...marks, automatic, solved: Boolean(this.keys) });
  }

  /** @param {Review} review */
  reviewed({ keys, full }) {
    this.keys = keys;
    if (keys && this.marks.held.size) this.save();
    if (!this.isAtRest) return;
    const check = button("Check", () => this.adviser.check(), { class: "primary" });
    if (keys) this.congratulate(keys);
    else if (full)
      this.say("bad", ["The grid is full, but a rule is broken."], [check, this.closer()]);
  }

  /** @param {[string, string][]} keys */
  congratulate(keys) {
    const rows = keys.flatMap(([label, key]) => [
      h("dt", {}, label),
      h("dd", {}, h("code", {}, key)),
    ]);
    const another = { class: "button primary", href: addressOf({ new: this.table.genre }) };
    this.hand.selected.clear();
    this.hand.showsCursor = false;
    this.say(
      "good solved",
      [h("h2", {}, "Solved!"), rows.length > 0 && h("dl", { class: "facts" }, ...rows)],
      [h("a", another, "Another one"), button("Walkthrough", () => this.adviser.walkthrough([]))],
    );
  }

  /**
   * @param {string[]} from
   * @param {string} name
   */
  async stepped(from, name) {
    const step = { from, name };
    this.step = step;
    const address = await this.addressOfStep(step, this.address);
    if (this.step === step && !this.desk.signal.aborted) history.replaceState(null, "", address);
  }

  /**
   * @param {{from: string[], name: string}} step
   * @param {Record<string, string>} puzzle
   */
  async addressOfStep({ from, name }, puzzle) {
    return addressOf({ ...puzzle, from: await packSome(from), step: name });
  }

  async share() {
    const puzzle = await partsFor(this.table.puzzle, this.table.warnings);
    const marks = [...this.marks.held];
    const addresses = [
      ["The puzzle", addressOf(puzzle)],
      ["With my marks", marks.length && addressOf({ ...puzzle, marks: await pack(marks) })],
      ["This step", this.step && (await this.addressOfStep(this.step, puzzle))],
    ];
    const rows = addresses.map(([name, hash]) => {
      const value = new URL(`${hash}`, location.href).href;
      const input = h("input", { readonly: true, value, onfocus: () => input.select() });
      const copy = button("Copy", async () => {
        input.select();
        await navigator.clipboard
          ?.writeText(value)
          .then(() => copy.replaceChildren("Copied"), Boolean);
      });
      return Boolean(hash) && h("div", { class: "row" }, labelled(`${name}`, input), copy);
    });
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    const note =
      "These open on a computer that is running deduce app. The part after # works on any copy of the app.";
    openDialog("Share", ...rows, isLocal && h("p", { class: "credit" }, note));
  }
}
