// Steps shown on a desk's board, one at a time: a hint, a lesson's example, or a walkthrough.
import { announce, button, h, iconButton, refill } from "./dom.js";
import { addressOf } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

export class Reel {
  /**
   * @param {import("./desk.js").Desk} desk
   * @param {ReelData} data
   * @param {object} options
   * @param {string} [options.genre] the course that each step's lesson is in
   * @param {Child[]} [options.before] what is said above the step
   * @param {(isLast: boolean) => Child[]} options.actions
   * @param {(name: string) => void} [options.onMove]
   */
  constructor(desk, data, options) {
    this.desk = desk;
    this.data = data;
    this.options = options;
    this.lesson = h("a", { class: "lesson" });
    const now = h("div", { class: "now deduce" }, h("h3", { "aria-level": 2 }), h("p"));
    const ideas = { class: "outline", "aria-label": "The key ideas", markup: data.outline };
    this.element = h(
      "div",
      { class: "reel" },
      now,
      h("ol", { class: "story" }),
      h("div", { class: "cases deduce" }),
      h("ul", { class: "legend deduce" }),
      this.lesson,
      data.outline && h("ol", ideas),
      data.timeline && h("div", { class: "timeline", "aria-hidden": true, markup: data.timeline }),
    );
    const items = all(h("ol", { markup: data.items }), "li");
    this.projector = new Projector(data.film, items, desk.stage.boards, this.element);
    this.isSingle = !["next", "into"].some((it) => it in data.film.frames[data.first].moves);
    this.element.classList.toggle("single", this.isSingle);
    this.listen();
    desk.say("showing", [...(options.before ?? []), this.element], []);
    desk.pad.hidden = true;
    this.show(data.first);
  }

  listen() {
    const { element, projector } = this;
    element.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a:not(.lesson)");
      if (!link) return;
      event.preventDefault();
      this.seek(`${link.getAttribute("href")}`.slice(1));
    });
    for (const name of ["pointerover", "focusin"]) {
      element.addEventListener(name, ({ target }) => {
        if (this.isOpen) projector.point(/** @type {Element} */ (target));
      });
    }
    element.addEventListener("pointerleave", ({ pointerType }) => {
      if (this.isOpen && pointerType === "mouse") projector.point(element);
    });
  }

  get isOpen() {
    return this.desk.stage.frame === this.projector.frame;
  }

  /** @param {string} name such as `step-12` */
  seek(name) {
    const at = this.projector.hashes.indexOf(`#${name}`);
    if (at >= 0) this.show(at);
  }

  /** @param {string} move */
  move(move) {
    const to = this.projector.frame.moves[move];
    if (to !== undefined) this.show(to);
    return to !== undefined;
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey, altKey }) {
    return !(ctrlKey || metaKey || altKey) && this.move(MOVE_KEYS[key]);
  }

  /** @param {number} at */
  show(at) {
    const { desk, projector, options, element } = this;
    for (const old of all(element, "[aria-current]")) old.removeAttribute("aria-current");
    projector.show(at);
    desk.stage.frame = projector.frame;
    desk.stage.arrange();
    const name = projector.hashes[at];
    const tick = element.querySelector(`.timeline [href="${name.split(".")[0]}"]`);
    const idea = all(element, ".outline a").findLast(
      (link) => projector.hashes.indexOf(`${link.getAttribute("href")}`) <= at,
    );
    for (const current of [tick, idea]) current?.setAttribute("aria-current", "step");
    const technique = options.genre && this.data.techniques[at];
    this.lesson.hidden = !technique;
    this.lesson.href = addressOf({ lesson: `${technique}`, genre: options.genre });
    this.lesson.textContent = `Learn this: ${element.querySelector("h3 span")?.textContent}`;
    refill(desk.bar, ...this.buttons(), ...options.actions(!("next" in projector.frame.moves)));
    desk.message.scrollTop = 0;
    announce(all(element, ".now > *").reduce((text, it) => `${text} ${it.textContent}`, ""));
    options.onMove?.(name.slice(1));
  }

  buttons() {
    const { moves } = this.projector.frame;
    const hasSeveral = "next" in moves || "back" in moves;
    const lacks = (/** @type {string} */ move) => ({ "aria-disabled": !(move in moves) });
    const next = { ...lacks("next"), class: "next" in moves ? "primary" : "" };
    return [
      hasSeveral && iconButton("left", "Back", () => this.move("back"), lacks("back")),
      hasSeveral && button("Next", () => this.move("next"), next),
      "into" in moves &&
        button("Step in", () => this.move("into"), { title: "Follow the what-if" }),
      "out" in moves && button("Step out", () => this.move("out"), { title: "Leave the what-if" }),
      !("into" in moves || "out" in moves) &&
        this.data.timeline &&
        button("Next hard", () => this.move("hard"), lacks("hard")),
    ];
  }

  close() {
    this.desk.stage.frame = undefined;
    this.desk.stage.boards.light();
    this.desk.stage.arrange();
    this.desk.pad.hidden = false;
  }
}
