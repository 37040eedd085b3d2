// A screen with a board: beside it the things to do next, a message, and a pad of tools.
import { announce, h, iconButton, present, refill, showScreen } from "./dom.js";
import { Stage } from "./stage.js";

/** @typedef {import("./dom.js").Child} Child */

let closed = new AbortController();

/** End the listeners of the screen that is on show. */
export function closeDesk() {
  closed.abort();
  closed = new AbortController();
}

export class Desk {
  /**
   * @param {string} title
   * @param {Drawing} drawing
   * @param {Child[]} links
   */
  constructor(title, drawing, links = []) {
    closeDesk();
    this.signal = closed.signal;
    this.stage = new Stage(drawing);
    this.bar = h("div", { class: "bar", role: "group", "aria-label": "What to do next" });
    this.message = h("section", { class: "message", tabindex: 0, "aria-label": "Message" });
    this.pad = h("div", { class: "pad" });
    this.dock = h("div", { class: "dock panel" }, this.bar, this.message, this.pad);
    /** @type {(event: KeyboardEvent) => unknown} true if it has used the key */
    this.onKey = () => false;
    showScreen(title, "desk", [this.stage.element, this.dock], links);
    this.stage.arrange();
    addEventListener("keydown", (event) => this.press(event), { signal: this.signal });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {Element} */ (event.target);
    const isTheirs =
      target.closest("input, textarea, select, dialog") ||
      (target.closest("button, a, summary") && [" ", "Enter"].includes(event.key)) ||
      (target === this.message && ["ArrowUp", "ArrowDown"].includes(event.key));
    if (!isTheirs && this.onKey(event)) event.preventDefault();
  }

  /**
   * @param {string} tone
   * @param {Child[]} parts a string is a paragraph
   * @param {Child[]} actions
   */
  say(tone, parts, actions) {
    const wasInside = this.message.contains(document.activeElement);
    const nodes = present(parts).map((it) => (typeof it === "string" ? h("p", {}, it) : it));
    this.message.className = `message ${tone}`;
    this.message.replaceChildren(...nodes);
    this.message.scrollTop = 0;
    refill(this.bar, ...actions);
    if (wasInside) (all(this.bar, ".primary")[0] ?? this.message).focus();
    const said = nodes.slice(0, 3).map((it) => it.textContent);
    if (tone !== "idle") announce(said.join(" ").slice(0, 500));
  }

  /** @param {() => unknown} close */
  closer(close) {
    return iconButton("close", "Close", close);
  }
}
