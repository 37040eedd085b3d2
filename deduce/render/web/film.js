// Shows the frames of a film (see film.py). The drawing is all done beforehand.

/**
 * @typedef {object} Shot what a scene adds to its position, as numbers of sprites
 * @property {number[]} marks
 * @property {number[]} hides
 * @property {(Cut | null)[]} [cuts]
 * @property {string} style
 */
/** @typedef {Shot & {title: string, phrase: string, verdict: string, branch: number}} Panel */
/**
 * @typedef {object} Details
 * @property {number[]} flip the sprites of the position that come or go
 * @property {number[]} legend
 * @property {Panel[]} panels
 * @property {number[]} busy the boards that it is about
 * @property {Record<string, number>} moves the frame that each move leads to
 */
/** @typedef {Shot & Details} Frame */
/** @typedef {{sprites: Sprite[], entries: string[], views: Box[], frames: Frame[]}} Film */

/** @type {Record<string, string>} */
// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
const MOVE_KEYS = {
  ArrowRight: "next",
  n: "next",
  ArrowLeft: "back",
  b: "back",
  p: "back",
  h: "hard",
  ArrowDown: "into",
  i: "into",
  ArrowUp: "out",
  o: "out",
  Home: "start",
  s: "start",
  End: "end",
  e: "end",
};

// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
class Projector {
  /**
   * @param {Film} film
   * @param {HTMLElement[]} items for each frame, a link that holds its heading, and its text
   * @param {Boards} boards
   * @param {HTMLElement} root it holds a `.legend`, `.now`, `.cases` and `.story` to fill
   */
  constructor(film, items, boards, root) {
    this.film = film;
    this.items = items;
    this.hashes = items.map((item) => `${one(item, "a").getAttribute("href")}`);
    this.boards = boards;
    this.blank = boards.copy();
    this.root = root;
    /** @type {Set<number>} */
    this.shown = new Set();
    this.drawn = -1;
    this.at = 0;
    this.frame = film.frames[0];
    /** @type {Shot} */
    this.lit = this.frame;
    this.withNotes = false;
  }

  /**
   * Paint a frame and tell it. Cropping the boards to fit is left to the caller.
   * @param {number} at
   * @param {boolean} isBare show its position, and nothing of its step
   */
  show(at, isBare = false) {
    const bare = { marks: [], hides: [], panels: [], cuts: undefined, busy: [], legend: [] };
    this.at = at;
    const style = this.film.frames[at].style.includes("pencilled") ? "pencilled" : "";
    this.lit = this.frame = { ...this.film.frames[at], ...(isBare && { ...bare, style }) };
    const { legend, panels, moves } = this.frame;
    this.paint(this.boards, this.frame);
    this.boards.light();
    one(this.root, ".legend").innerHTML = legend.map((n) => this.film.entries[n]).join("");
    one(this.root, ".cases").replaceChildren(...panels.map((panel, n) => this.caseOf(panel, n)));
    one(this.root, ".now h3").replaceChildren(one(this.items[at], "a").cloneNode(true));
    one(this.root, ".now p").innerHTML = isBare ? "" : this.textAt(at);
    for (const reference of all(this.root, ".now p span")) reference.tabIndex = 0;
    one(this.root, ".now").classList.toggle("nested", "out" in moves);
    for (const button of all(this.root, "[data-move]")) {
      button.setAttribute("aria-disabled", `${!(`${button.dataset.move}` in moves)}`);
    }
    this.tell(isBare ? undefined : "into" in moves ? at : moves.out);
  }

  /** @param {number} at */
  textAt(at) {
    return this.items[at].querySelector("p")?.innerHTML ?? "";
  }

  /**
   * The present frame's position under one of its shots: the frame itself, or one of its panels.
   * @param {Boards} boards
   * @param {Shot} shot
   */
  paint(boards, shot) {
    const { sprites, frames } = this.film;
    /** @param {Frame} frame */
    const flip = (frame) => {
      for (const n of frame.flip) if (!this.shown.delete(n)) this.shown.add(n);
    };
    while (this.drawn < this.at) flip(frames[++this.drawn]);
    while (this.drawn > this.at) flip(frames[this.drawn--]);
    // A path's ends go over its line, whichever appeared earlier.
    const rank = (/** @type {number} */ n) => Number(sprites[n][2].includes('"tip"'));
    const written = [...this.shown].filter((n) => !shot.hides.includes(n));
    written.sort((a, b) => rank(a) - rank(b) || a - b);
    const painted = [...written, ...shot.marks].map((n) => sprites[n]);
    boards.paint(painted, shot.style + (this.withNotes ? " pencilled" : ""));
  }

  /**
   * @param {Panel} panel
   * @param {number} number
   */
  caseOf(panel, number) {
    const boards = this.blank.copy();
    this.paint(boards, panel);
    boards.crop(panel.cuts);
    const box = document.createElement("div");
    Object.assign(box, { className: `case ${panel.verdict}`, tabIndex: 0 });
    box.dataset.panel = `${number}`;
    box.appendChild(document.createElement("p")).textContent = panel.title;
    box.append(boards.element);
    return box;
  }

  /**
   * Light what an element stands for. A case takes the place of the step on the large board.
   * @param {Element} target
   */
  point(target) {
    const { panels } = this.frame;
    const near = (/** @type {string} */ name) =>
      target.closest(`:is(.now, .cases, .story) [${name}]:not(svg *)`)?.getAttribute(name) ??
      undefined;
    const phrase = near("data-phrase");
    const named = panels.find((it) => phrase && it.phrase === phrase);
    const shot = panels[Number(near("data-panel"))] ?? named ?? this.frame;
    if (shot !== this.lit) this.paint(this.boards, shot);
    this.lit = shot;
    this.boards.light(phrase, near("data-spot"));
    for (const [n, box] of [...one(this.root, ".cases").children].entries()) {
      box.classList.toggle("lit", panels[n] === shot);
    }
  }

  /**
   * Beside the board, list the whole what-if that the reader is at or in.
   * @param {number | undefined} holder the frame of the step that has it
   */
  tell(holder) {
    const { frames } = this.film;
    const story = one(this.root, ".story");
    story.replaceChildren();
    if (holder === undefined) return;
    for (let at = holder + 1; frames[at]?.moves.out === holder; at = frames[at].moves.next) {
      const link = document.createElement("a");
      story.appendChild(document.createElement("li")).append(link);
      link.href = this.hashes[at];
      link.innerHTML = this.textAt(at);
      link.dataset.number = this.hashes[at].match(/\.([1-9]\d*)$/)?.[1] ?? "";
      link.classList.toggle("part", this.hashes[at].includes(".part-"));
      const branch = Number(this.hashes[at].split(".").at(-2));
      const panel = frames[holder].panels.findIndex((it) => it.branch === branch);
      if (holder === this.at && panel >= 0) link.dataset.panel = `${panel}`;
      if (at === this.at) link.setAttribute("aria-current", "step");
    }
    story.scrollTop = (all(story, "[aria-current]")[0]?.offsetTop ?? 0) - story.clientHeight / 2;
  }
}
