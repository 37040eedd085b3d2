// Puts sprites that Python has drawn on a puzzle's boards, and lights what a reader points at.
const CELL = 40;
// In pixels. A board of smaller cells is cropped.
const SMALLEST_CELL = { plain: 27, pencilled: 36 };

/** @typedef {[sheet: number, layer: number, markup: string]} Sprite */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Cut */

/**
 * The first element that fits a selector, where there is sure to be one.
 * @param {ParentNode} parent
 * @param {string} selector
 */
function one(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
class Boards {
  /**
   * @param {HTMLElement} element
   * @param {Box[]} views each board's whole view box
   */
  constructor(element, views) {
    this.element = element;
    this.views = views;
    this.figures = all(element, "figure");
  }

  copy() {
    return new Boards(/** @type {HTMLElement} */ (this.element.cloneNode(true)), this.views);
  }

  /**
   * @param {Sprite[]} sprites
   * @param {string} style
   */
  paint(sprites, style) {
    const layers = this.figures.map((figure) => all(figure, ".layer"));
    const markup = layers.map((groups) => groups.map(() => ""));
    for (const [sheet, layer, sprite] of sprites) markup[sheet][layer] += sprite;
    for (const [sheet, groups] of layers.entries()) {
      for (const [layer, group] of groups.entries()) group.innerHTML = markup[sheet][layer];
    }
    this.element.className = `boards deduce ${style}`;
  }

  /** @param {(Cut | null)[]} cuts how far each margin moves in; a board with none is hidden */
  crop(cuts = this.views.map(() => [0, 0, 0, 0])) {
    for (const [sheet, figure] of this.figures.entries()) {
      const cut = cuts[sheet];
      figure.hidden = !cut;
      if (!cut) continue;
      const [left, top, right, bottom] = cut;
      const [x, y, width, height] = this.views[sheet];
      const view = [x + left, y + top, width + right - left, height + bottom - top];
      one(figure, "svg").setAttribute("viewBox", view.join(" "));
      figure.style.setProperty("--w", `${view[2]}`);
      figure.style.setProperty("--h", `${view[3]}`);
      for (const pane of all(figure, ".pane")) {
        const [across, down] = `${pane.dataset.side}`.split(" ").map(Number);
        const shift = [[left, 0, right][across + 1], [top, 0, bottom][down + 1]];
        if (shift.some(Boolean)) pane.setAttribute("transform", `translate(${shift})`);
        else pane.removeAttribute("transform");
      }
    }
  }

  /** Whether the whole boards would be too small to read in the room that they have. */
  isCramped() {
    this.crop();
    const least = SMALLEST_CELL[this.element.matches(".pencilled") ? "pencilled" : "plain"];
    return this.figures.some(
      ({ clientWidth }, sheet) =>
        clientWidth && (CELL * clientWidth) / this.views[sheet][2] < least,
    );
  }

  /**
   * Crop the boards only if they are cramped. A narrow screen leaves out one of a pair that is idle.
   * @param {(Cut | null)[]} [cuts]
   * @param {number[]} [busy]
   */
  fit(cuts, busy = []) {
    for (const [sheet, figure] of this.figures.entries()) {
      figure.classList.toggle("idle", busy.length > 0 && !busy.includes(sheet));
    }
    if (this.isCramped() && cuts) this.crop(cuts);
    for (const figure of this.figures) {
      const width = Number(figure.style.getPropertyValue("--w"));
      figure.classList.toggle("tiny", figure.clientWidth < width / 2);
    }
  }

  /**
   * Bring out the marks of a phrase, and draw a line around a place.
   * @param {string} [phrase]
   * @param {string} [spot] a board's number, a space, and the moves of a path
   */
  light(phrase, spot) {
    this.element.querySelector(".spotlight")?.remove();
    const marks = all(this.element, ".mark");
    const lit = marks.filter((mark) => phrase && mark.dataset.phrase === phrase);
    for (const mark of marks)
      mark.classList.toggle("dimmed", lit.length > 0 && !lit.includes(mark));
    if (!spot) return;
    const outline = `<path class="spotlight" d="${spot.slice(2)}"/>`;
    one(this.figures[Number(spot[0])], "svg").insertAdjacentHTML("beforeend", outline);
  }

  /**
   * Where on a board the pointer is, in the board's own units.
   * @param {number} sheet
   * @param {{clientX: number, clientY: number}} pointer
   */
  pointOn(sheet, { clientX, clientY }) {
    const matrix = this.figures[sheet].querySelector("svg")?.getScreenCTM()?.inverse();
    return new DOMPoint(clientX, clientY).matrixTransform(matrix);
  }
}
