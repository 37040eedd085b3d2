"use strict";
// Puts sprites that Python has drawn on a puzzle's boards, and lights what a reader points at.
const CELL = 40;
const SMALLEST_CELL = { plain: 27, pencilled: 36 }; // in pixels; a board of smaller cells is cropped

class Boards {
  // `views` has each board's whole view box, and a sprite is [board, layer, markup].
  constructor(element, views) {
    this.element = element;
    this.views = views;
    this.figures = [...element.querySelectorAll("figure")];
  }

  copy() {
    return new Boards(this.element.cloneNode(true), this.views);
  }

  paint(sprites, style) {
    const layers = this.figures.map((figure) => figure.querySelectorAll(".layer"));
    const markup = layers.map((groups) => [...groups].map(() => ""));
    for (const [sheet, layer, sprite] of sprites) markup[sheet][layer] += sprite;
    layers.forEach((groups, sheet) => groups.forEach((group, layer) => {
      group.innerHTML = markup[sheet][layer];
    }));
    this.element.className = `boards deduce ${style}`;
  }

  // A cut says how far the left, top, right and bottom margins move in. A board with none is hidden.
  crop(cuts = this.views.map(() => [0, 0, 0, 0])) {
    this.figures.forEach((figure, sheet) => {
      figure.hidden = !cuts[sheet];
      if (figure.hidden) return;
      const [left, top, right, bottom] = cuts[sheet];
      const [x, y, width, height] = this.views[sheet];
      const view = [x + left, y + top, width + right - left, height + bottom - top];
      figure.querySelector("svg").setAttribute("viewBox", view.join(" "));
      figure.style.setProperty("--w", view[2]);
      figure.style.setProperty("--h", view[3]);
      for (const pane of figure.querySelectorAll(".pane")) {
        const [across, down] = pane.dataset.side.split(" ").map(Number);
        const shift = [[left, 0, right][across + 1], [top, 0, bottom][down + 1]];
        if (shift.some(Boolean)) pane.setAttribute("transform", `translate(${shift})`);
        else pane.removeAttribute("transform");
      }
    });
  }

  // Whether the whole boards would be too small to read in the room that they have.
  isCramped() {
    this.crop();
    const least = SMALLEST_CELL[this.element.matches(".pencilled") ? "pencilled" : "plain"];
    return this.figures.some((figure, sheet) => figure.clientWidth && (CELL * figure.clientWidth) / this.views[sheet][2] < least);
  }

  // Crop the boards only if they are cramped. A narrow screen leaves out one of a pair that is idle.
  fit(cuts, busy) {
    this.figures.forEach((figure, sheet) => figure.classList.toggle("idle", busy?.length > 0 && !busy.includes(sheet)));
    if (this.isCramped() && cuts) this.crop(cuts);
    const isTiny = (figure) => figure.clientWidth < figure.style.getPropertyValue("--w") / 2;
    for (const figure of this.figures) figure.classList.toggle("tiny", isTiny(figure));
  }

  // Bring out the marks of a phrase, and draw a line around a place. Either may be undefined.
  light(phrase, spot) {
    this.element.querySelector(".spotlight")?.remove();
    const marks = [...this.element.querySelectorAll(".mark")];
    const lit = marks.filter((mark) => phrase && mark.dataset.phrase === phrase);
    for (const mark of marks) mark.classList.toggle("dimmed", lit.length > 0 && !lit.includes(mark));
    if (!spot) return;
    const outline = `<path class="spotlight" d="${spot.slice(2)}"/>`;
    this.figures[spot[0]].querySelector("svg").insertAdjacentHTML("beforeend", outline);
  }
}
