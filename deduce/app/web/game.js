// A table in play on a desk: its marks, the hand that makes them, and the pad of tools.
import { announce, button, h, iconButton, openDialog, refill } from "./dom.js";
import { ask, cancel, work } from "./engine.js";
import { Hand } from "./hand.js";
import { Marks } from "./marks.js";
import { Reel } from "./reel.js";

/** @typedef {import("./dom.js").Child} Child */

const KEYS = [
  ["Arrows", "Move. With Shift: select more cells, draw a line, or carry shading on."],
  ["Ctrl or Alt + arrow", "Cross out the edge on that side."],
  ["1 to 9", "Write a number; type two digits quickly for 10 and above. Elsewhere, pick a tool."],
  ["Ctrl or Alt + number", "A candidate. With Shift, a note."],
  ["0, O", "Where a cell may be empty: it is; it is not."],
  ["Space", "Mark the cell. Among numbers, the next tool (also Z, C and X)."],
  ["T", "The next tool."],
  ["Delete", "Rub out."],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo."],
  ["H, K, W", "Hint, check, why. Enter takes the highlighted action, and Escape closes."],
  ["A", "Automatic candidates."],
  ["← →, ↓ ↑", "In a walkthrough: back and next; into and out of a what-if."],
];

export function showKeys() {
  const rows = KEYS.flatMap(([keys, does]) => [h("dt", {}, keys), h("dd", {}, does)]);
  const mouse = "The right mouse button makes crosses and the second colour.";
  openDialog("Keys", h("dl", { class: "facts", tabindex: 0 }, ...rows), h("p", {}, mouse));
}

/** A subclass says what is shown at rest, and what follows a change. */
export class Game {
  /**
   * @param {import("./desk.js").Desk} desk
   * @param {Table} table
   * @param {Partial<SavedGame>} saved
   */
  constructor(desk, table, saved) {
    this.desk = desk;
    this.table = table;
    this.marks = new Marks(table, saved);
    this.hand = new Hand(table, this.marks, desk.stage, this);
    /** @type {Sprite[]} what advice has drawn over the marks */
    this.overlay = [];
    /** @type {Reel | undefined} */
    this.reel = undefined;
    /** @type {((edge?: import("./marks.js").Slot) => void) | undefined} takes the next pick */
    this.picking = undefined;
    this.isAtRest = true;
    this.reviewing = new AbortController();
    desk.stage.onStroke = (sheet, point, event) => this.stroke(sheet, point, event);
    desk.stage.onTurn = (sheet) => this.hand.turnTo(sheet);
    desk.onKey = (event) => this.press(event);
  }

  /** The puzzle with the solver's position. */
  get puzzle() {
    return { ...this.table.puzzle, position: this.marks.position() };
  }

  /** Put away whatever is being shown. */
  rest() {
    cancel();
    this.say("idle", [], []);
  }

  /** @param {string[]} _change the marks that came or went */
  changed(_change) {}

  /** @param {Review} _review */
  reviewed(_review) {}

  /**
   * A walkthrough has come to a step.
   * @param {string[]} _from
   * @param {string} _name
   */
  stepped(_from, _name) {}

  /** @param {string} _key true if it has been used */
  shortcut(_key) {
    return false;
  }

  /**
   * @param {string} tone
   * @param {Child[]} parts
   * @param {Child[]} actions
   * @param {Sprite[]} overlay
   */
  say(tone, parts, actions, overlay = []) {
    this.reel?.close();
    this.reel = this.picking = undefined;
    this.isAtRest = tone === "idle";
    this.overlay = overlay;
    this.desk.say(tone, parts, actions);
    if (overlay.length) this.hand.turnTo(overlay[0][0]);
    if (overlay.length) this.desk.stage.showAll();
    this.paint();
  }

  /**
   * @param {ReelData} data
   * @param {ConstructorParameters<typeof Reel>[2]} options
   */
  project(data, options) {
    this.isAtRest = false;
    this.picking = undefined;
    this.reel = new Reel(this.desk, data, options);
    return this.reel;
  }

  /**
   * @param {string} label
   * @param {import("./engine.js").Request} request about the position, unless it has a `puzzle`
   */
  work(label, request) {
    return work(label, { puzzle: this.puzzle, ...request });
  }

  closer() {
    return this.desk.closer(() => this.rest());
  }

  paint() {
    if (this.reel) return;
    const { table, hand, marks } = this;
    const sprites = [...table.printed, ...hand.sprites(), ...marks.sprites(hand.cells())];
    this.desk.stage.boards.paint([...sprites, ...this.overlay], "pencilled");
  }

  commit() {
    const change = this.marks.commit();
    if (change.length) this.settle(change);
    else this.paint();
  }

  /** @param {string[]} change */
  settle(change) {
    this.rest();
    this.offer();
    this.changed(change);
    this.review();
  }

  async review() {
    this.reviewing.abort();
    this.reviewing = new AbortController();
    const { signal } = this.reviewing;
    // It is too quick to be worth stopping once it has begun, and a fault shows at the next question.
    const review = await ask({ do: "review", puzzle: this.puzzle }, { signal }).catch(() => {});
    if (!review || this.desk.signal.aborted) return;
    this.marks.review = review;
    this.paint();
    this.reviewed(review);
  }

  /** @param {boolean} isBack */
  travel(isBack) {
    this.marks.travel(isBack);
    this.settle([]);
    announce(isBack ? "Undone." : "Redone.");
  }

  /** @param {string[]} facts what some steps have found */
  apply(facts) {
    const { marks } = this;
    const before = new Set(marks.slots.filter((slot) => marks.candidates(slot).length));
    marks.adopt(facts);
    // A cell that has only now been pencilled in does not start with numbers that it can see.
    for (const slot of marks.slots.filter((it) => it.role === "number" && !before.has(it))) {
      const seen = marks.candidates(slot).filter((it) => !marks.isOpen(slot, it));
      for (const { denial } of seen) marks.set(denial, true);
    }
    const last = facts.flatMap((fact) => marks.owners.get(fact) ?? []).at(-1);
    if (last) this.hand.turnTo(last.sheet);
    if (last) this.desk.stage.reveal(last.sheet, last.squares[0]);
    this.settle(marks.commit());
  }

  toggleAutomatic() {
    this.marks.automatic = !this.marks.automatic;
    this.settle([]);
  }

  /** @type {import("./stage.js").Stage["onStroke"]} */
  stroke(sheet, point, event) {
    if (this.picking) {
      this.hand.turnTo(sheet);
      this.picking(this.hand.pointedAt(point));
    } else if (!this.reel) return this.hand.stroke(sheet, point, event);
    else if (!this.reel.data.timeline) {
      // A hint gives way to the hand, which acts at once unless the board has to move first.
      const boxOf = () => `${Object.values(this.desk.stage.boards.pointOn(sheet, event).toJSON())}`;
      const before = boxOf();
      this.rest();
      if (before === boxOf()) return this.hand.stroke(sheet, point, event);
    }
    return undefined;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const holds = event.ctrlKey || event.metaKey;
    const primary = !this.isAtRest && all(this.desk.bar, ".primary")[0];
    if (holds && (key === "z" || key === "y")) this.travel(key === "z" && !event.shiftKey);
    else if (key === "Escape") {
      if (this.isAtRest) this.hand.selected.clear();
      this.rest();
    } else if (key === "?") showKeys();
    else if (key === "Enter" && primary) primary.click();
    else if (this.reel?.press(event)) return true;
    else if (this.reel && (this.reel.data.timeline || !/^(Arrow|\d)/.test(key))) return false;
    else if (!holds && !event.altKey && this.shortcut(key)) return true;
    else if (key === "a" && !holds && this.hand.tool?.keys) this.toggleAutomatic();
    else {
      if (this.reel) this.rest();
      return this.hand.press(event);
    }
    return true;
  }

  /** Lay out the pad for the board that the hand is on. */
  offer() {
    const { hand, marks } = this;
    const tools = this.table.sheets[hand.sheet].tools.map((tool) => {
      const shown = { "aria-pressed": tool === hand.tool, title: tool.how, markup: tool.icon };
      const own = button("", () => hand.choose(tool), shown);
      own.append(h("span", {}, tool.name));
      return own;
    });
    const travel = (/** @type {"undo" | "redo"} */ name, /** @type {unknown[]} */ changes) =>
      iconButton(name, name === "undo" ? "Undo" : "Redo", () => this.travel(name === "undo"), {
        "aria-disabled": !changes.length,
      });
    const auto = button("Auto", () => this.toggleAutomatic(), {
      "aria-pressed": marks.automatic,
      "aria-label": "Auto candidates",
      title: "Show every candidate that the written numbers leave",
    });
    const group = { class: `tools${tools.length > 4 ? " many" : ""}`, role: "group" };
    const history = [
      hand.tool?.keys && auto,
      travel("undo", marks.past),
      travel("redo", marks.future),
    ];
    refill(
      this.desk.pad,
      h("p", { class: "how" }, hand.tool?.how),
      h("div", { ...group, "aria-label": "Tools" }, ...tools),
      h("div", { class: "history" }, ...history),
      hand.tool?.keys && this.keypad(hand.tool.keys),
    );
  }

  /** @param {Value[]} values */
  keypad(values) {
    const { hand } = this;
    const keys = values.flatMap(({ label, words, icon, ringIcon }) => {
      if (!ringIcon) return [button(label, () => hand.write(label))];
      const named = (/** @type {string} */ name) => ({ "aria-label": name, title: name });
      return [
        button("", () => hand.write(label), { ...named(words), markup: icon }),
        button("", () => hand.write(label, "ring"), { ...named(`not ${words}`), markup: ringIcon }),
      ];
    });
    keys.push(iconButton("erase", "Rub out", () => hand.erase()));
    const style = `--keys:${keys.length > 10 ? Math.ceil(keys.length / 2) : keys.length}`;
    return h("div", { class: `keypad ${hand.tool?.does}`, style }, ...keys);
  }
}
