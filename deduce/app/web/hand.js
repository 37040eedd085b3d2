// Turns strokes and keys into marks, with the tools that Python has listed for each board.
import { announce } from "./dom.js";
import { rectangle, TOP, WASH } from "./stage.js";

/** @typedef {import("./marks.js").Slot} Slot */
/** @typedef {import("./stage.js").Point} Point */
/** @typedef {import("./stage.js").Stroke} Stroke */

/** @type {Record<string, Square>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** @type {Record<string, string>} */
const HEADINGS = { "-1,0": "north", "0,1": "east", "1,0": "south", "0,-1": "west" };
// In a board's units, from the middle of a cell or an edge.
const NEAR = 14;
const MIDDLE = 11;
export const SECOND_DIGIT = 900; // milliseconds in which one more digit makes a longer number

export class Hand {
  /**
   * @param {Table} table
   * @param {import("./marks.js").Marks} marks
   * @param {import("./stage.js").Stage} stage
   * @param {{paint: () => void, commit: () => void, offer: () => void}} game
   */
  constructor(table, marks, stage, game) {
    this.table = table;
    this.marks = marks;
    this.stage = stage;
    this.game = game;
    this.sheet = 0;
    this.tools = table.sheets.map((sheet) => sheet.tools[0]);
    /** @type {Square} */
    this.cursor = [0, 0];
    this.showsCursor = false;
    /** @type {Set<Place>} */
    this.selected = new Set();
    this.typed = { text: "", at: 0, depth: 0 };
    /** @type {Map<string, Slot>} by board, role, and a square or an edge's two */
    this.slots = new Map();
    for (const slot of marks.slots) {
      const places = slot.role === "edge" ? [slot.squares] : slot.squares;
      for (const place of places) this.slots.set(`${[slot.sheet, slot.role, place]}`, slot);
    }
  }

  /** @returns {Tool | undefined} none if the board is full of givens */
  get tool() {
    return this.tools[this.sheet];
  }

  /** @param {Tool | undefined} tool */
  choose(tool) {
    if (tool) this.tools[this.sheet] = tool;
    this.game.offer();
    announce(`${tool?.name}. ${tool?.how}`);
  }

  /** @param {number} sheet */
  turnTo(sheet) {
    if (sheet === this.sheet) return;
    this.sheet = sheet;
    this.cursor = [0, 0];
    this.selected.clear();
    this.stage.reveal(sheet);
    this.game.offer();
  }

  /**
   * @param {Square} square
   * @returns {Place | undefined}
   */
  place([row, column]) {
    const { cols, places } = this.table.sheets[this.sheet];
    const place = column >= 0 && column < cols ? places[row * cols + column] : undefined;
    return place?.name ? places.find((it) => it.name === place.name) : place;
  }

  /**
   * The square that a point is in, and how far the point is from that square's middle.
   * @param {Point} point
   */
  locate(point) {
    const [left, top] = this.table.sheets[this.sheet].places[0].box;
    const [down, right] = [(point.y - top) / CELL, (point.x - left) / CELL];
    const square = /** @type {Square} */ ([Math.floor(down), Math.floor(right)]);
    const [dy, dx] = [(down - square[0] - 0.5) * CELL, (right - square[1] - 0.5) * CELL];
    const isUpright = Math.abs(dy) > Math.abs(dx);
    const way = /** @type {Square} */ (isUpright ? [Math.sign(dy), 0] : [0, Math.sign(dx)]);
    return { square, way, off: Math.max(Math.abs(dy), Math.abs(dx)) };
  }

  /**
   * @param {string} role
   * @param {Square} square
   */
  slot(role, square) {
    return this.slots.get(`${[this.sheet, role, square]}`);
  }

  /**
   * @param {Square} square
   * @param {Square} way
   */
  edge(square, way) {
    const ends = [square, moved(square, way)];
    return this.slots.get(`${[this.sheet, "edge", way[0] + way[1] > 0 ? ends : ends.reverse()]}`);
  }

  /**
   * @param {Slot} slot
   * @param {string[]} cycle
   * @returns {string | undefined} what the slot holds now
   */
  turn(slot, cycle) {
    const label = this.marks.entry(slot)?.label;
    const isOther = label !== undefined && !cycle.includes(label) && slot.role === "edge";
    const next = cycle[cycle.indexOf(isOther ? "on" : `${label}`) + 1];
    this.marks.enter(slot, next);
    return next;
  }

  /**
   * @param {number} sheet
   * @param {Point} point
   * @param {PointerEvent} event
   * @returns {Stroke | undefined}
   */
  stroke(sheet, point, event) {
    this.turnTo(sheet);
    const { tool } = this;
    const { square } = this.locate(point);
    if (this.place(square)) this.cursor = square;
    this.showsCursor = false;
    this.typed.text = "";
    if (!tool) return;
    const isOther = event.button === 2;
    const stroke = tool.keys
      ? this.selecting(point, event.shiftKey || event.ctrlKey || event.metaKey)
      : tool.does === "paint"
        ? this.painting(point, tool, isOther)
        : this.drawing(point, tool, isOther);
    this.game.paint();
    const cancel = () => [this.marks.abandon(), this.game.paint()];
    return { move: stroke.move, end: () => [stroke.end?.(), this.game.commit()], cancel };
  }

  /**
   * @param {Point} from
   * @param {boolean} adds
   * @returns {Stroke}
   */
  selecting(from, adds) {
    const first = this.place(this.locate(from).square);
    const removes = adds && first && this.selected.delete(first);
    if (!adds) this.selected.clear();
    if (first && !removes) this.selected.add(first);
    const move = (/** @type {Point} */ point) => {
      const { square, off } = this.locate(point);
      const place = this.place(square);
      if (removes || !place || off > NEAR || this.selected.has(place)) return;
      this.selected.add(place);
      this.game.paint();
    };
    return { move };
  }

  /**
   * @param {Point} from
   * @param {Tool} tool
   * @param {boolean} isOther
   * @returns {Stroke}
   */
  painting(from, { role, cycle = [] }, isOther) {
    const first = this.slot(role, this.locate(from).square);
    const labels = isOther ? cycle.slice(-1) : cycle;
    const label = first ? this.turn(first, labels) : labels[0];
    const move = (/** @type {Point} */ point) => {
      const { square, off } = this.locate(point);
      const slot = this.slot(role, square);
      if (!slot || slot.look.single || off > NEAR + 2) return;
      // A drag over empty cells does not paint over what is there already.
      const isKept = label === labels[0] && this.marks.entry(slot);
      if (isKept || this.marks.entry(slot)?.label === label) return;
      this.marks.enter(slot, label);
      this.game.paint();
    };
    return { move };
  }

  /**
   * @param {Point} from
   * @param {Tool} tool
   * @param {boolean} isOther
   * @returns {Stroke}
   */
  drawing(from, tool, isOther) {
    const cycle = isOther ? ["off"] : (tool.cycle ?? []);
    const first = this.locate(from);
    let here = first.square;
    /** @type {{edge: Slot, was: string | undefined}[]} */
    const trail = [];
    /** @type {boolean | undefined} */
    let erases;
    const move = (/** @type {Point} */ point) => {
      const { square, off } = this.locate(point);
      if (off > NEAR || `${square}` === `${here}`) return;
      const way = /** @type {Square} */ ([square[0] - here[0], square[1] - here[1]]);
      const edge = `${way}` in HEADINGS ? this.edge(here, way) : undefined;
      here = square;
      if (!edge) return;
      if (edge === trail.at(-1)?.edge) this.marks.enter(edge, trail.pop()?.was);
      else {
        trail.push({ edge, was: this.marks.entry(edge)?.label });
        erases = this.trace(edge, tool.does === "direct" && !isOther ? way : cycle[0], erases);
      }
      this.game.paint();
    };
    const end = () => {
      if (erases !== undefined) return;
      const cell = first.off < MIDDLE && tool.taps && this.slot(tool.taps.role, first.square);
      const edge =
        first.off >= MIDDLE * (tool.taps ? 1 : 0.6) && this.edge(first.square, first.way);
      if (cell) this.turn(cell, tool.taps?.cycle.slice(isOther ? -1 : 0) ?? []);
      else if (edge) this.turn(edge, cycle);
    };
    return { move, end };
  }

  /**
   * Draw over an edge. A stroke that starts on what it would draw rubs that out instead.
   * @param {Slot} edge
   * @param {string | Square} drawn a label, or the way that a line runs
   * @param {boolean} [erases]
   */
  trace(edge, drawn, erases) {
    const label = typeof drawn === "string" ? drawn : HEADINGS[`${drawn}`][0].toUpperCase();
    const held = this.marks.entry(edge)?.label;
    const isThere = held === label || (label === "on" && held !== undefined && held !== "off");
    if (isThere === (erases ?? isThere)) this.marks.enter(edge, isThere ? undefined : label);
    return erases ?? isThere;
  }

  /** The selected cells that can be written in. */
  cells() {
    const names = [...this.selected].map((it) => this.table.sheets[this.sheet].prefix + it.name);
    return this.marks.slots.filter((slot) => slot.role === "number" && names.includes(slot.name));
  }

  /**
   * @param {string} label
   * @param {string} does
   */
  write(label, does = `${this.tool?.does}`) {
    const { marks } = this;
    const cells = this.cells().filter((slot) => slot.value(label));
    const empty = cells.filter((slot) => !marks.entry(slot));
    if (does === "pencil") marks.pencil(empty, label);
    else if (does === "enter") {
      const goes = cells.every((slot) => marks.entry(slot)?.label === label);
      for (const slot of cells) marks.enter(slot, goes ? undefined : label);
    } else {
      const part = does === "note" ? "fact" : "denial";
      const facts = empty.map((slot) => `${slot.value(label)?.[part]}`);
      marks.toggle(facts, does === "note");
    }
    this.finish();
  }

  erase() {
    const edges = Object.values(ARROWS).map((way) => this.edge(this.cursor, way));
    const own = this.table.looks.map((look) => this.slot(look.role, this.cursor));
    this.marks.erase(this.tool?.keys ? this.cells() : [...own, ...edges].flatMap((it) => it ?? []));
    this.finish();
  }

  finish() {
    this.game.commit();
    this.speak();
  }

  /** @param {KeyboardEvent} event true if it has used the key */
  press(event) {
    const { tool } = this;
    const { tools } = this.table.sheets[this.sheet];
    const holds = event.ctrlKey || event.metaKey || event.altKey;
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    const isDigit = digit && !(event.key in ARROWS) && event.key !== "Delete";
    const key = isDigit ? digit : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in ARROWS) this.step(ARROWS[key], event.shiftKey, holds);
    else if (!tool) return false;
    else if (["Backspace", "Delete"].includes(key)) this.erase();
    else if (tool.keys && this.type(key, event.shiftKey, holds)) return true;
    else if (holds) return false;
    else if (key === "t" || (tool.keys && key === " ")) {
      this.choose(tools[(tools.indexOf(tool) + 1) % tools.length]);
    } else if (key === " " || key === "Enter") this.tap(tool);
    else if (!tool.keys && tools[Number(key) - 1]) this.choose(tools[Number(key) - 1]);
    else if (tool.keys && ["z", "c", "x"].includes(key)) this.choose(tools["zcx".indexOf(key)]);
    else return false;
    return true;
  }

  /**
   * @param {string} key
   * @param {boolean} shifts
   * @param {boolean} holds
   */
  type(key, shifts, holds) {
    const { keys = [], does } = this.tool ?? {};
    const empty = keys.find((it) => it.ring)?.label;
    const begins = (/** @type {string} */ text) => keys.some((it) => it.label.startsWith(text));
    if (holds && !/^\d$/.test(key)) return false;
    const goesOn = Date.now() - this.typed.at < SECOND_DIGIT && this.typed.text;
    const text = goesOn && begins(this.typed.text + key) ? this.typed.text + key : key;
    if (empty && ["0", "o"].includes(text)) this.write(empty, text === "o" ? "ring" : does);
    if (!begins(text)) return empty && ["0", "o"].includes(text);
    if (text !== key && this.marks.past.length > this.typed.depth) this.marks.travel(true);
    this.typed = { text, at: Date.now(), depth: this.marks.past.length };
    this.write(text, holds ? "pencil" : shifts ? "note" : does);
    return true;
  }

  /** @param {Tool} tool */
  tap(tool) {
    const { role, cycle = [] } = tool.taps ?? tool;
    const slot = !tool.keys && this.slot(role, this.cursor);
    if (slot) this.turn(slot, cycle);
    this.showsCursor = true;
    this.finish();
  }

  /**
   * @param {Square} way
   * @param {boolean} shifts
   * @param {boolean} holds
   */
  step(way, shifts, holds) {
    const { tool, marks } = this;
    const from = this.cursor;
    const isFirst = !this.showsCursor && !this.selected.size && !shifts && !holds;
    const edge = tool?.role === "edge" && this.edge(from, way);
    if (edge && holds) this.trace(edge, "off");
    else if (edge && shifts) this.trace(edge, tool.does === "direct" ? way : `${tool.cycle?.[0]}`);
    if (!isFirst && !(tool?.role === "edge" && holds)) this.advance(way, !shifts && !holds);
    const [source, target] = [from, this.cursor].map((at) => tool && this.slot(tool.role, at));
    if (tool?.does === "paint" && shifts && target) {
      marks.enter(target, source ? marks.entry(source)?.label : tool.cycle?.[0]);
    }
    if (!shifts && !holds) this.selected.clear();
    const place = this.place(this.cursor);
    if (this.tool?.keys && place) this.selected.add(place);
    this.showsCursor = true;
    this.typed.text = "";
    this.stage.reveal(this.sheet, this.cursor);
    this.finish();
  }

  /**
   * Move the cursor to the next cell, which may be on the other board of a pair.
   * @param {Square} way
   * @param {boolean} mayLeave
   */
  advance(way, mayLeave) {
    let to = this.cursor;
    while (this.place(to) === this.place(this.cursor)) to = moved(to, way);
    const next = this.sheet + way[0] + way[1];
    if (this.place(to)) this.cursor = to;
    else if (mayLeave && this.table.sheets[next]) {
      const { cols, places } = this.table.sheets[next];
      const last = [places.length / cols - 1, cols - 1];
      const entry = last.map((end, axis) => [end, Math.min(to[axis], end), 0][way[axis] + 1]);
      this.turnTo(next);
      this.cursor = /** @type {Square} */ (entry);
    }
  }

  /** Tell a screen reader what is at the cursor. */
  speak() {
    const { marks, cursor } = this;
    const roles = new Set(this.table.looks.map((look) => look.role));
    const own = [...roles].flatMap((role) => this.slot(role, cursor) ?? []);
    const edges = Object.values(ARROWS).map((way) => {
      const edge = this.edge(cursor, way);
      return edge && marks.entry(edge) && `${marks.spoken(edge)} to the ${HEADINGS[`${way}`]}`;
    });
    const where = this.table.sheets[this.sheet].prefix + this.place(cursor)?.said;
    announce([where, ...own.map((it) => marks.spoken(it)), ...edges].filter(Boolean).join(", "));
  }

  /**
   * The selection, the cursor, and the cells that hold the selected number or clash.
   * @returns {Sprite[]}
   */
  sprites() {
    const { marks, selected } = this;
    /** @type {Sprite[]} */
    const sprites = [];
    const entries = new Map(marks.slots.map((it) => [it.name, marks.entry(it)?.label]));
    for (const [sheet, { prefix, places }] of this.table.sheets.entries()) {
      const labelOf = (/** @type {Place} */ it) => it.given ?? entries.get(prefix + it.name);
      const [only] = selected.size === 1 && sheet === this.sheet ? selected : [];
      for (const place of new Map(places.toReversed().map((it) => [`${it.box}`, it])).values()) {
        const isAlike = only && labelOf(only) && labelOf(only) === labelOf(place);
        const clashes = marks.review.clashes.includes(prefix + place.name);
        const style = clashes ? "clash" : selected.has(place) ? "chosen" : isAlike && "alike";
        const isCovered = marks.review.covered.includes(prefix + place.name);
        if (style) sprites.push([sheet, WASH, rectangle(place.box, style)]);
        if (isCovered) sprites.push([sheet, WASH, rectangle(place.box, "covered")]);
        if (selected.has(place)) sprites.push(this.frameOf(place));
      }
    }
    const place = this.showsCursor && !selected.size && this.place(this.cursor);
    return place ? [...sprites, this.frameOf(place)] : sprites;
  }

  /**
   * @param {Place} place
   * @returns {Sprite}
   */
  frameOf(place) {
    return [this.sheet, TOP, rectangle(place.box, "cursor")];
  }

  /**
   * What a question about a point is about.
   * @param {Point} point
   */
  pointedAt(point) {
    const { square, way, off } = this.locate(point);
    const place = this.place(square);
    const edge = (off > MIDDLE || !place?.name) && this.edge(square, way);
    if (place) this.cursor = square;
    return edge || undefined;
  }
}

/**
 * @param {Square} square
 * @param {Square} way
 * @returns {Square}
 */
function moved([row, column], [down, right]) {
  return [row + down, column + right];
}
