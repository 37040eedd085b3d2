// A genre's course, and its lessons: an example, and then practice on a live board.
import { Desk } from "./desk.js";
import { button, capitalised, grouped, h, showScreen } from "./dom.js";
import { ask, start, work } from "./engine.js";
import { Game } from "./game.js";
import { Reel } from "./reel.js";
import { addressOf, keep, recall } from "./store.js";

const LEARNT = "deduce.learnt";

/** @returns {string[]} the techniques that have been found in practice */
const learnt = () => recall(LEARNT)?.techniques ?? [];

/** @param {string} genre */
export async function showCourse(genre) {
  /** @type {Course | undefined} */
  const course = await work("Listing the lessons", { do: "course", genre });
  if (!course) return false;
  const name = start.genres.find((it) => it.id === genre)?.name ?? genre;
  const done = learnt();
  const hrefOf = (/** @type {string} */ lesson) => addressOf({ lesson, genre });
  const sections = grouped(course.lessons, (it) => it.group).flatMap(([group, lessons]) => {
    const cards = lessons.map(({ id, name, summary }) => {
      const tick = done.includes(id) && h("span", { class: "done" }, " ✓ practised");
      return h("li", {}, h("a", { href: hrefOf(id) }, name), tick, h("p", {}, summary));
    });
    return [h("h2", {}, capitalised(group)), h("ul", { class: "cards" }, ...cards)];
  });
  const next = course.lessons.find((it) => !done.includes(it.id)) ?? course.lessons[0];
  const about = `${course.lessons.length} techniques, easiest first. Each has an example, and positions to find it in.`;
  const actions = h(
    "p",
    { class: "chips" },
    next && h("a", { class: "button primary", href: hrefOf(next.id) }, `Start with: ${next.name}`),
    h("a", { class: "button", href: addressOf({ example: genre }) }, "Play a puzzle"),
  );
  showScreen(`Learn ${name}`, "page", [h("p", { class: "lead" }, about), actions, ...sections]);
  return true;
}

/**
 * @param {string} technique
 * @param {string} genre
 * @param {number} number of the practice position, from 1; 0 is the example
 */
export async function showLesson(technique, genre, number) {
  /** @type {Lesson | undefined} */
  const lesson = await work("Opening the lesson", { do: "lesson", technique, genre });
  if (!lesson) return false;
  /** @type {Course} */
  const { lessons } = await ask({ do: "course", genre });
  const following = lessons[lessons.findIndex((it) => it.id === technique) + 1];
  const [label, parts] = lesson.practice[number]
    ? [
        number ? "Another position" : "Try it yourself",
        { lesson: technique, genre, practice: number + 1 },
      ]
    : following
      ? ["Next lesson", { lesson: following.id, genre }]
      : ["All lessons", { course: genre }];
  const onward = (isPrimary = true) =>
    h("a", { class: `button${isPrimary ? " primary" : ""}`, href: addressOf(parts) }, label);
  const links = [h("a", { href: addressOf({ course: genre }) }, "All lessons")];
  const table = lesson.practice[number - 1];
  const introduction = lesson.introduction.map((text) => {
    const [, heading = "", rest] = text.match(/^([\w ]{3,20}: )?(.*)$/s) ?? [];
    return h("p", {}, h("b", {}, heading), rest);
  });
  if (table)
    new Practice(new Desk(lesson.name, table, links), table, technique, introduction[0], onward);
  else if (lesson.example) {
    const { table, reel } = lesson.example;
    const desk = new Desk(lesson.name, table, links);
    const shown = new Reel(desk, reel, {
      before: introduction.slice(0, 1),
      actions: (isLast) => [onward(isLast)],
    });
    const rules = h(
      "details",
      {},
      h("summary", {}, "The rules"),
      ...table.rules.map((it) => h("p", {}, it)),
    );
    desk.message.append(...introduction.slice(1), rules);
    desk.onKey = (event) => shown.press(event);
  } else showScreen(lesson.name, "page", [...introduction, onward()], links);
  return true;
}

class Practice extends Game {
  /**
   * @param {Desk} desk
   * @param {Table} table
   * @param {string} technique
   * @param {HTMLElement} reminder
   * @param {(isPrimary?: boolean) => HTMLElement} onward
   */
  constructor(desk, table, technique, reminder, onward) {
    super(desk, table, {});
    this.technique = technique;
    this.reminder = reminder;
    this.onward = onward;
    this.marks.adopt(table.marks);
    this.marks.changed.clear();
    this.marks.automatic = true;
    this.given = new Set(this.marks.held);
    this.offer();
    this.rest();
    this.review();
  }

  rest() {
    super.rest();
    const task = h("p", { class: "lead" }, "Your turn: find it here, and mark what it proves.");
    const removal = this.hand.tool?.keys && "To rule a number out, take it away with Candidate.";
    const actions = [button("Show me", () => this.judge([])), this.onward(false)];
    this.say("idle", [task, this.reminder, removal], actions);
  }

  /** @param {string[]} change */
  changed(change) {
    const picks = this.marks.position().filter((it) => change.includes(it) && !this.given.has(it));
    if (picks.length) this.judge(picks);
  }

  /**
   * @param {string[]} picks none gives up
   * @returns {Promise<void>}
   */
  async judge(picks) {
    const { table, technique } = this;
    const puzzle = { ...table.puzzle, position: table.marks };
    /** @type {Advice | undefined} */
    const verdict = await this.work("Judging", { do: "judge", puzzle, technique, picks });
    if (!verdict) return;
    const again = (/** @type {object} */ style) => {
      const reset = () => [this.marks.replace([...this.given]), this.commit(), this.rest()];
      return button("Try again", reset, { ...style });
    };
    if (verdict.status !== "right" || !verdict.reel) {
      const tone = verdict.status === "wrong" ? "bad" : "advice";
      const actions = [again({ class: "primary" }), button("Show me", () => this.judge([]))];
      return this.say(tone, [verdict.text], actions);
    }
    if (picks.length) keep(LEARNT, { techniques: [...new Set([...learnt(), technique])] });
    const before = [verdict.text && h("p", { class: "lead right" }, verdict.text)];
    this.project(verdict.reel, { before, actions: (isLast) => [again({}), this.onward(isLast)] });
  }
}
