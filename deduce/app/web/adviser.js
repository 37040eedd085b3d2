// A solver's questions about their own position, and how each answer is shown.
import { button, grouped, h } from "./dom.js";
import { start } from "./engine.js";
import { ARROWS } from "./hand.js";
import { addressOf } from "./store.js";

const PRIMARY = { class: "primary" };
const QUICK_TIER = 3; // moves above it can take seconds to list

export class Adviser {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * @param {number} level
   * @param {string} [why] a fact or a cell
   */
  async hint(level, why) {
    const { game } = this;
    /** @type {Advice | undefined} */
    const advice = await game.work("Looking for the easiest way", { do: "hint", level, why });
    if (advice?.status !== "hint" || level === 3) return this.tell(advice);
    const next = button(
      level === 1 ? "Tell me more" : "Show the move",
      () => this.hint(level + 1),
      PRIMARY,
    );
    const href = addressOf({ lesson: `${advice.technique}`, genre: game.table.genre });
    const lesson = advice.technique && h("a", { class: "lesson", href }, "Learn this technique");
    game.say("advice", [advice.text, lesson], [next, game.closer()], advice.overlay);
  }

  async check() {
    this.tell(await this.game.work("Checking", { do: "check" }));
  }

  /**
   * @param {Advice | undefined} advice
   * @param {HTMLElement} [back] a way to where it was asked from
   * @returns {void}
   */
  tell(advice, back) {
    const { game } = this;
    if (!advice) return;
    const { status, text, reel, apply = [], mistakes } = advice;
    if (mistakes && advice.overlay && status === "mistake") return this.mistake(advice, false);
    /** @param {boolean} isLast */
    const actions = (isLast) => [
      back,
      status === "mistake"
        ? this.remover(advice, isLast)
        : reel && button("Apply", () => game.apply(apply), isLast ? PRIMARY : {}),
      status === "impossible" && button("Show why", () => this.walkthrough([]), PRIMARY),
      game.closer(),
    ];
    const tone = { right: "good", done: "good", mistake: "bad", impossible: "bad" }[status];
    if (!reel) return game.say(tone ?? "advice", [text], actions(true));
    const before = [text && h("p", { class: "lead" }, text)];
    game.project(reel, { genre: game.table.genre, before, actions });
  }

  /**
   * @param {Advice} advice
   * @param {boolean} isShown whether the places are given away
   */
  mistake(advice, isShown) {
    const { game } = this;
    const show = button("Show where", () => this.mistake(advice, true), PRIMARY);
    const more = isShown
      ? [this.remover(advice, true), button("Why?", () => this.hint(3))]
      : [show];
    const text = isShown ? `Look again at ${advice.where}.` : advice.text;
    game.say("bad", [text], [...more, game.closer()], isShown ? advice.overlay : []);
  }

  /**
   * @param {Advice} advice
   * @param {boolean} isPrimary
   */
  remover({ mistakes = [] }, isPrimary) {
    const remove = () => {
      for (const mark of mistakes) this.game.marks.set(mark, false);
      this.game.commit();
    };
    return button("Take it back", remove, isPrimary ? PRIMARY : {});
  }

  /** Ask about the selected cell, or else about whatever is picked next. */
  why() {
    const { game } = this;
    const { hand } = game;
    if (hand.cells().length === 1) return this.whyHere();
    const hasEdges = game.table.looks.some((look) => look.role === "edge");
    const prompt = `Pick the ${hasEdges ? "cell or edge" : "cell"} that you want explained.`;
    const cursor = button("At the cursor", () => this.whyHere(true), PRIMARY);
    game.say("advice", [prompt], [hand.showsCursor && cursor, game.closer()]);
    game.picking = (edge) => (edge ? this.hint(3, edge.values[0].fact) : this.whyHere());
  }

  /** @param {boolean} withEdges offer the cursor's edges too, for those who cannot point at one */
  whyHere(withEdges = false) {
    const { game } = this;
    const { hand, marks } = game;
    const place = hand.place(hand.cursor);
    const name = place?.name && game.table.sheets[hand.sheet].prefix + place.name;
    const cell = hand.slot("number", hand.cursor);
    const asker = (/** @type {string} */ label, /** @type {string} */ why) =>
      button(label, () => this.hint(3, why));
    const edges = Object.values(ARROWS).flatMap((way) => hand.edge(hand.cursor, way) ?? []);
    const rivals = cell?.values.filter((it) => it !== marks.entry(cell)) ?? [];
    const chips = [
      ...rivals.map((it) => asker(it.words, it.denial)),
      ...(withEdges ? edges : []).map((edge) => asker(edge.name, edge.values[0].fact)),
    ];
    if (!chips.length) return name && this.hint(3, name);
    const prompt = cell ? `Why is ${name} not…` : "Which edge?";
    const whole = name && button(`Explain ${name}`, () => this.hint(3, name), PRIMARY);
    const overlay = place ? [hand.frameOf(place)] : [];
    game.say(
      "advice",
      [prompt, h("div", { class: "chips" }, ...chips)],
      [whole, game.closer()],
      overlay,
    );
  }

  /** @returns {Promise<void>} */
  async moves(tier = QUICK_TIER) {
    /** @type {Advice | undefined} */
    const advice = await this.game.work("Listing the moves", { do: "moves", tier });
    if (advice?.status === "stuck" && tier === QUICK_TIER) return this.moves(6);
    if (advice?.moves?.length) this.list(advice, tier);
    else this.tell(advice);
  }

  /**
   * @param {Advice} advice
   * @param {number} tier
   * @param {string} [open] the technique whose moves are unfolded
   */
  list(advice, tier, open) {
    const { game } = this;
    const groups = grouped(advice.moves ?? [], (move) => move.name).map(([name, moves]) => {
      const show = async (/** @type {object} */ step) => {
        const shown = await game.work("Drawing", { do: "move", position: advice.position, step });
        this.tell(
          shown,
          button("All moves", () => this.list(advice, tier, name)),
        );
      };
      const own = moves[0].step.tier;
      const chip = h("small", { class: `chip tier${own}` }, start.tiers[own]);
      const items = moves.map(({ step }) => button(step.text, () => show(step)));
      const summary = h("summary", {}, `${name} × ${moves.length} `, chip);
      return h("details", { class: "moves", open: name === open }, summary, ...items);
    });
    const harder = tier === QUICK_TIER && button("Look for harder ones", () => this.moves(6));
    game.say("advice tall", [advice.text, ...groups], [harder, game.closer()]);
  }

  /**
   * @param {string[]} position the marks that it starts from
   * @param {string} [step] where it opens
   */
  async walkthrough(position, step) {
    const { game } = this;
    const puzzle = { ...game.table.puzzle, position };
    /** @type {Advice | undefined} */
    const advice = await game.work("Solving", { do: "walkthrough", puzzle });
    if (!advice?.reel) return this.tell(advice);
    const onMove = (/** @type {string} */ name) => game.stepped(position, name);
    const actions = () => [game.closer()];
    const reel = game.project(advice.reel, { genre: game.table.genre, actions, onMove });
    if (step) reel.seek(step);
  }

  async rating() {
    const { game } = this;
    /** @type {{lines: [string, string][], profile: number[]} | undefined} */
    const rating = await game.work("Rating", { do: "rating", puzzle: game.table.puzzle });
    if (!rating) return;
    const rows = rating.lines.map(([label, text]) =>
      h("p", {}, label && h("b", {}, `${label}: `), text),
    );
    const [low, high] = [Math.min(...rating.profile), Math.max(...rating.profile)];
    const bars = rating.profile.map((it) =>
      h("i", { style: `height:${8 + (92 * (it - low)) / Math.max(high - low, 2)}%` }),
    );
    const caption = "The effort, from the start of the solve to its end";
    const chart = h("div", { class: "profile", role: "img", "aria-label": caption }, ...bars);
    const parts = [
      h("div", { class: "reasons" }, ...rows),
      ...(bars.length ? [chart, h("small", {}, caption)] : []),
    ];
    game.say("advice tall", parts, [button("Back to the puzzle", () => game.rest(), PRIMARY)]);
  }
}
