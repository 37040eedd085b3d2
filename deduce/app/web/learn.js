// A genre's course, and its lessons: an example, and then practice on a live board.
import { Desk } from "./desk.js";
import { button, capitalised, grouped, h, showScreen } from "./dom.js";
import { start, work } from "./engine.js";
import { Game } from "./game.js";
import { Reel } from "./reel.js";
import { addressOf, keep, recall, visited } from "./store.js";

const LEARNT = "deduce.learnt";

/** @returns {string[]} the techniques that have been found in practice */
const learnt = () => recall(LEARNT)?.techniques ?? [];

/** A way back to the puzzle that the lesson was asked for from. */
function resumer() {
  return visited.puzzle && h("a", { href: visited.puzzle }, "My puzzle");
}

/** @param {string} genre */
export async function showCourse(genre) {
  /** @type {Course | undefined} */
  const course = await work("Listing the lessons", { do: "course", genre });
  if (!course) return false;
  const ids = genre.split("+");
  const name = ids.map((id) => start.genres.find((it) => it.id === id)?.name ?? id).join(" + ");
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
    h("a", { class: "button", href: addressOf({ example: ids[0] }) }, "Play a puzzle"),
  );
  showScreen(
    `Learn ${name}`,
    "page",
    [h("p", { class: "lead" }, about), actions, ...sections],
    [resumer()],
  );
  return true;
}

/** @typedef {{technique: string, genre: string, number: number}} Exhibit 0 is the example */

/** @param {Exhibit} exhibit */
export async function showLesson(exhibit) {
  const { technique, genre, number } = exhibit;
  /** @type {Lesson | undefined} */
  const lesson = await work("Opening the lesson", { do: "lesson", ...exhibit });
  /** @type {Course | undefined} */
  const course = lesson && (await work("Opening the lesson", { do: "course", genre }));
  if (!lesson || !course) return false;
  const { name, table, reel } = lesson;
  const following = course.lessons[course.lessons.findIndex((it) => it.id === technique) + 1];
  const practice = { lesson: technique, genre, practice: number + 1 };
  const [label, parts] =
    table && !lesson.isLast
      ? [number ? "Another position" : "Try it yourself", practice]
      : following
        ? ["Next lesson", { lesson: following.id, genre }]
        : ["All lessons", { course: genre }];
  const onward = (isPrimary = true) =>
    h("a", { class: `button${isPrimary ? " primary" : ""}`, href: addressOf(parts) }, label);
  const links = [resumer(), h("a", { href: addressOf({ course: genre }) }, "All lessons")];
  const [reminder, ...reasons] = lesson.introduction.map((text) => {
    const [, heading = "", rest] = text.match(/^([\w ]{3,20}: )?(.*)$/s) ?? [];
    return h("p", {}, h("b", {}, heading), rest);
  });
  if (!table) {
    showScreen(name, "page", [reminder, ...reasons, onward()], links);
    return true;
  }
  const desk = new Desk(name, table, links);
  const paragraphs = table.rules.map((it) => h("p", {}, it));
  const rules = h("details", {}, h("summary", {}, "The rules"), ...paragraphs);
  if (reel) {
    const shown = new Reel(desk, reel, { before: [reminder], actions: () => [onward()] });
    desk.message.append(...reasons, rules);
    desk.onKey = (event) => shown.press(event);
  } else new Practice(desk, table, lesson, exhibit, [reminder, rules], onward);
  return true;
}

class Practice extends Game {
  /**
   * @param {Desk} desk
   * @param {Table} table
   * @param {Lesson} lesson
   * @param {Exhibit} exhibit
   * @param {HTMLElement[]} reminders
   * @param {(isPrimary?: boolean) => HTMLElement} onward
   */
  constructor(desk, table, { task, removes }, exhibit, reminders, onward) {
    super(desk, table, { marks: table.marks, automatic: true });
    this.exhibit = exhibit;
    this.task = [h("p", { class: "lead" }, task), ...reminders];
    this.onward = onward;
    this.given = [...this.marks.held];
    this.hand.tools = table.sheets.map(
      ({ tools }) => tools.find((it) => removes && it.does === "pencil") ?? tools[0],
    );
    this.offer();
    this.rest();
  }

  rest() {
    super.rest();
    this.say("idle", this.task, [button("Show me", () => this.judge([])), this.onward(false)]);
  }

  /** The candidates stay as the lesson has them, or they might give its move away. */
  async review() {}

  /** @param {string[]} change */
  changed(change) {
    const made = this.marks.position().filter((it) => change.includes(it));
    const picks = made.filter((it) => !this.given.includes(it));
    if (picks.length) this.judge(picks);
  }

  /**
   * @param {string[]} picks none gives up
   * @returns {Promise<void>}
   */
  async judge(picks) {
    /** @type {Advice | undefined} */
    const verdict = await work("Judging", { do: "judge", ...this.exhibit, picks });
    if (!verdict) return;
    const { status, text, reel } = verdict;
    const isOver = status === "right" || status === "shown";
    const reset = () => {
      this.marks.restore({ marks: this.given, automatic: true });
      this.settle([]);
    };
    const again = () => button("Try again", reset, { class: isOver ? "" : "primary" });
    const actions = () => [
      again(),
      isOver ? this.onward() : button("Show me", () => this.judge([])),
    ];
    if (status === "right") {
      keep(LEARNT, { techniques: [...new Set([...learnt(), this.exhibit.technique])] });
    }
    const before = [text && h("p", { class: `lead ${status}` }, text)];
    if (reel && isOver) this.project(reel, { before, actions });
    else this.say(status === "wrong" ? "bad" : isOver ? "good" : "advice", [text], actions());
  }
}
