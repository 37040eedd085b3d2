// The boards, as large as their room allows, and the strokes that are made on them.
import { button, h, iconButton, refill } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{move?: (point: Point) => void, end?: () => void, cancel?: () => void}} Stroke */

// In pixels.
const GAP = 10;
const CAPTION = 22;
const LARGEST_CELL = 88;
const SMALLEST_TO_TAP = 30;
const SMALLEST_IN_A_PAIR = 26; // below it, a pair opens with one board on show
const ZOOMED_CELL = 38;

export const WASH = 0;
export const TOP = 3;

/**
 * @param {Box} box
 * @param {string} style
 */
export function rectangle([x, y, width, height], style) {
  return `<rect class="${style}" x="${x + 1}" y="${y + 1}" width="${width - 2}" height="${height - 2}" rx="2"/>`;
}

/**
 * @param {Box} box
 * @param {Point} point
 */
export function distanceTo([x, y, width, height], point) {
  const off = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(-at, at - size, 0);
  return Math.hypot(off(point.x - x, width), off(point.y - y, height));
}

export class Stage {
  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    const label = `${drawing.title}: the board. The arrow keys move, and ? lists the other keys.`;
    this.surface = h("div", { class: "surface", role: "application", tabindex: 0 });
    this.surface.setAttribute("aria-label", label);
    this.controls = h("div", { class: "views" });
    const style = `stage${drawing.sheets.length > 1 ? " paired" : ""}`;
    this.element = h("div", { class: style }, this.surface, this.controls);
    /** @type {number | undefined} the one board of a pair that is on show */
    this.only = undefined;
    this.hasChosen = false;
    this.sheet = 0;
    this.isZoomed = false;
    /** @type {Square} the first square on show, when zoomed */
    this.corner = [0, 0];
    /** @type {Square} */
    this.span = [0, 0];
    /** @type {Frame | undefined} a step that the view follows */
    this.frame = undefined;
    /** @type {(sheet: number, point: Point, event: PointerEvent) => Stroke | undefined} */
    this.onStroke = () => undefined;
    /** @type {(sheet: number) => void} the other board of a pair has been asked for */
    this.onTurn = () => {};
    /** @type {Boards} */
    this.boards = this.draw(drawing);
    new ResizeObserver(() => this.arrange()).observe(this.surface);
    this.surface.addEventListener("pointerdown", (event) => this.follow(event));
    this.surface.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    this.drawing = drawing;
    this.surface.innerHTML = drawing.boards;
    this.boards = new Boards(one(this.surface, ".boards"), drawing.views);
    this.arrange();
    return this.boards;
  }

  /** @param {PointerEvent} down */
  follow(down) {
    const target = /** @type {Node} */ (down.target);
    const sheet = this.boards.figures.findIndex((it) => one(it, "svg").contains(target));
    if (sheet < 0 || !down.isPrimary) return;
    let last = this.boards.pointOn(sheet, down);
    const stroke = this.onStroke(sheet, last, down);
    if (!stroke) return;
    const over = new AbortController();
    const listen = (/** @type {string} */ name, /** @type {(it: PointerEvent) => void} */ act) => {
      const own = (/** @type {any} */ event) => event.pointerId === down.pointerId && act(event);
      this.surface.addEventListener(name, own, { signal: over.signal });
    };
    this.surface.setPointerCapture(down.pointerId);
    listen("pointermove", (event) => {
      // A quick hand skips cells, so the way between two events is filled in.
      const [from, to] = [last, this.boards.pointOn(sheet, event)];
      const count = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 5);
      for (let n = 1; n <= count; n++) {
        const share = n / count;
        stroke.move?.({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      }
      last = to;
    });
    listen("pointerup", () => [over.abort(), stroke.end?.()]);
    listen("pointercancel", () => [over.abort(), stroke.cancel?.()]);
  }

  /**
   * Bring a square into view.
   * @param {number} sheet
   * @param {Square} [square]
   */
  reveal(sheet, square) {
    const before = `${[this.only, this.corner]}`;
    this.sheet = sheet;
    if (this.only !== undefined) this.only = sheet;
    for (const axis of square && this.isZoomed ? [0, 1] : []) {
      const at = square?.[axis] ?? 0;
      this.corner[axis] = Math.max(Math.min(this.corner[axis], at - 1), at + 2 - this.span[axis]);
    }
    if (before !== `${[this.only, this.corner]}`) this.arrange();
  }

  /** Zoom out, since what is pointed at may be anywhere. */
  showAll() {
    this.isZoomed = false;
    this.arrange();
  }

  /**
   * How large some cuts can be shown, and whether a pair then stands side by side.
   * @param {(Cut | null)[]} cuts
   */
  fitting(cuts) {
    const sizes = this.drawing.views.flatMap(([, , width, height], sheet) => {
      const cut = cuts[sheet];
      return cut ? [[width + cut[2] - cut[0], height + cut[3] - cut[1]]] : [];
    });
    const [widths, heights] = [0, 1].map((axis) => sizes.map((size) => size[axis]));
    const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
    const { clientWidth: width, clientHeight: height } = this.surface;
    const gap = GAP * (sizes.length - 1);
    const isNamed = this.isNamed(cuts);
    const caption = this.surface.querySelector("figcaption") && !isNamed ? CAPTION : 0;
    const across = Math.min((width - gap) / sum(widths), (height - caption) / Math.max(...heights));
    const tall = height - gap - caption * sizes.length;
    const down = Math.min(width / Math.max(...widths), tall / sum(heights));
    return { cell: Math.min(CELL * Math.max(across, down), LARGEST_CELL), isRow: across >= down };
  }

  /**
   * Whether a button says which board of a pair is on show, so that it needs no caption.
   * @param {(Cut | null)[]} cuts
   */
  isNamed(cuts) {
    const hasNote = this.drawing.sheets.some(({ name }) => name.includes("."));
    return cuts.includes(null) && !this.frame && !this.isZoomed && !hasNote;
  }

  /** @param {(sheet: number) => boolean} isShown */
  whole(isShown = () => true) {
    return this.drawing.views.map((_, n) =>
      isShown(n) ? /** @type {Cut} */ ([0, 0, 0, 0]) : null,
    );
  }

  /** The least cutting that leaves a step readable. */
  framed() {
    const { cuts, busy = [], style = "" } = this.frame ?? {};
    const isBusy = (/** @type {number} */ sheet) => !busy.length || busy.includes(sheet);
    const least = SMALLEST_CELL[style.includes("pencilled") ? "pencilled" : "plain"];
    const tries = [this.whole(), this.whole(isBusy)];
    if (cuts) tries.push(cuts.map((cut, sheet) => (isBusy(sheet) ? cut : null)));
    const cells = tries.map((it) => this.fitting(it).cell);
    return tries[cells.findIndex((cell) => cell >= Math.min(least, 0.9 * Math.max(...cells)))];
  }

  /** One board, cut down to cells that a finger can hit. */
  zoomed() {
    const { sheet, corner, span, surface } = this;
    const { size } = this.drawing.sheets[sheet];
    const [, , width, height] = this.drawing.views[sheet];
    const room = [surface.clientHeight - CAPTION, surface.clientWidth];
    for (const [axis, length] of [height, width].entries()) {
      const lines = room[axis] / ZOOMED_CELL - (length / CELL - size[axis]);
      span[axis] = Math.min(size[axis], Math.max(4, Math.floor(lines)));
      corner[axis] = Math.max(0, Math.min(corner[axis], size[axis] - span[axis]));
    }
    const [bottom, right] = [0, 1].map((axis) => corner[axis] + span[axis] - size[axis]);
    const cut = /** @type {Cut} */ ([corner[1], corner[0], right, bottom].map((it) => it * CELL));
    return this.drawing.views.map((_, n) => (n === sheet ? cut : null));
  }

  arrange() {
    if (!this.surface.clientWidth) return;
    this.offerViews();
    const chosen = this.whole((sheet) => (this.only ?? sheet) === sheet);
    const cuts = this.frame ? this.framed() : this.isZoomed ? this.zoomed() : chosen;
    const { cell, isRow } = this.fitting(cuts);
    this.boards.crop(cuts);
    this.surface.classList.toggle("named", this.isNamed(cuts));
    this.surface.style.setProperty("--scale", `${cell / CELL}px`);
    this.surface.style.setProperty("--flow", isRow ? "row" : "column");
    for (const figure of this.boards.figures) figure.classList.toggle("tiny", cell < CELL / 2);
  }

  /** Where cells would be too small to tap, offer one board of a pair, and a part of a board. */
  offerViews() {
    const { sheets } = this.drawing;
    const isSmall = (/** @type {(Cut | null)[]} */ cuts) =>
      this.fitting(cuts).cell < SMALLEST_TO_TAP;
    const act = (/** @type {object} */ change) => () => {
      Object.assign(this, change, { hasChosen: true });
      this.arrange();
    };
    const choice = (/** @type {string} */ name, /** @type {number | undefined} */ only) =>
      button(
        name,
        () => [this.onTurn(only ?? this.sheet), act({ only, sheet: only ?? this.sheet })()],
        {
          "aria-pressed": this.only === only,
        },
      );
    const splits = sheets.length > 1 && isSmall(this.whole());
    const zooms = isSmall(this.whole((sheet) => sheet === this.sheet));
    if (!zooms) this.isZoomed = false;
    if (!splits) this.only = undefined;
    else if (!this.hasChosen) {
      this.only = this.fitting(this.whole()).cell < SMALLEST_IN_A_PAIR ? this.sheet : undefined;
    }
    const only = splits ? this.sheet : undefined;
    const pans = /** @type {const} */ (["left", "up", "down", "right"]).map((way, n) =>
      iconButton(way, `Move the view ${way}`, () => {
        this.corner[n % 3 ? 0 : 1] += n < 2 ? -3 : 3;
        this.arrange();
      }),
    );
    const offered = [
      ...(splits && !this.isZoomed
        ? [...sheets.map(({ name }, n) => choice(name.split(".")[0], n)), choice("Both", undefined)]
        : []),
      ...(zooms
        ? [button(this.isZoomed ? "Whole board" : "Zoom", act({ isZoomed: !this.isZoomed, only }))]
        : []),
      ...(this.isZoomed ? pans : []),
    ];
    refill(this.controls, ...(this.frame ? [] : offered));
  }
}
