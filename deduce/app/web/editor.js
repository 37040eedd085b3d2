// Entering a puzzle's clues. Python makes every change, and draws the board again.
import { Desk } from "./desk.js";
import { announce, button, h, iconButton, labelled, openDialog, refill } from "./dom.js";
import { ask, sentenceOf, start, work } from "./engine.js";
import { ARROWS, SECOND_DIGIT } from "./hand.js";
import { play } from "./home.js";
import { distanceTo, rectangle, TOP, WASH } from "./stage.js";
import { addressOf, DRAFT, keep, pack } from "./store.js";

/** @typedef {import("./stage.js").Point} Point */

const PAUSE = 350; // milliseconds without a change, before the solutions are counted
const QUICK_SECONDS = 1.5; // for that count, unless more is asked for

export class Editor {
  /** @param {Editing} editing */
  constructor(editing) {
    this.editing = editing;
    const details = button("Details", () => this.showDetails());
    this.desk = new Desk(`Enter: ${editing.title}`, editing, [details]);
    this.desk.dock.classList.add("entering");
    this.sheet = 0;
    this.field = editing.sheets[0].tools[0]?.field;
    /** @type {number | undefined} the chosen one of the tool's spots */
    this.spot = undefined;
    /** @type {Square[]} the line or area that is being made */
    this.squares = [];
    this.isRefused = false; // whether those squares have been offered, and made no clue
    /** @type {Square | undefined} */
    this.cursor = undefined;
    this.typed = { text: "", at: 0 };
    /** @type {Puzzle[][]} the drafts to go back to, and forward to */
    this.history = [[], []];
    /** @type {Sprite[]} */
    this.overlay = [];
    this.changes = Promise.resolve();
    this.judging = new AbortController();
    this.input = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    this.input.oninput = () => this.spot !== undefined && this.enter([this.input.value]);
    this.input.onkeydown = ({ key }) =>
      key === "Enter" && [this.add(), this.desk.stage.surface.focus()];
    this.desk.stage.onStroke = (sheet, point, event) => this.stroke(sheet, point, event);
    this.desk.stage.onTurn = (sheet) => this.turnTo(sheet);
    this.desk.onKey = (event) => this.press(event);
    this.show(editing);
  }

  /** @returns {ClueTool | undefined} */
  get tool() {
    const { tools } = this.editing.sheets[this.sheet];
    return tools.find((it) => it.field === this.field) ?? tools[0];
  }

  get isDragged() {
    return this.tool?.at === "line" || this.tool?.at === "area";
  }

  /** @param {Editing} editing */
  async show(editing) {
    this.editing = editing;
    this.overlay = [];
    this.desk.stage.draw(editing);
    this.refresh();
    this.judge(QUICK_SECONDS);
    const { draft, title } = editing;
    if (this.history.flat().length) keep(DRAFT, { draft, title, at: Date.now() });
    const edit = await pack(draft);
    if (!this.desk.signal.aborted) history.replaceState(null, "", addressOf({ edit }));
  }

  /**
   * Changes take their turns, since each is made to the draft that the last one left.
   * @param {object} change
   * @param {(sentence: string) => void} [onFault]
   */
  change(change, onFault = (sentence) => this.tell({ status: "refused", text: sentence })) {
    const named = { sheet: this.sheet, field: this.tool?.field, ...change };
    this.judging.abort();
    this.changes = this.changes.then(async () => {
      const { draft } = this.editing;
      const editing = await ask({ do: "edit", draft, change: named }).catch((it) =>
        onFault(sentenceOf(it)),
      );
      if (!editing || this.desk.signal.aborted) return;
      this.history = [[...this.history[0], draft], []];
      await this.show(editing);
    });
  }

  /** @param {number} way 0 is back, and 1 forward */
  travel(way) {
    this.changes = this.changes.then(async () => {
      const draft = this.history[way].at(-1);
      const editing = draft && (await work("Undoing", { do: "edit", draft, change: null }));
      if (!editing) return;
      this.history[way].pop();
      this.history[1 - way].push(this.editing.draft);
      if (this.isDragged) this.spot = undefined;
      await this.show(editing);
    });
  }

  /** @param {number} [seconds] without them, it is work that shows its progress */
  async judge(seconds) {
    this.judging.abort();
    this.judging = new AbortController();
    const { signal } = this.judging;
    const request = { do: "verdict", draft: this.editing.draft, seconds: seconds ?? null };
    this.tell({ status: "waiting", text: "Counting the solutions…" });
    if (seconds) await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (signal.aborted) return;
    const failed = (/** @type {unknown} */ it) => ({ status: "refused", text: sentenceOf(it) });
    const verdict = await (seconds ? ask(request).catch(failed) : work("Counting", request));
    if (signal.aborted || this.desk.signal.aborted) return;
    this.tell(verdict ?? { status: "timeout", text: "The solutions have not been counted." });
  }

  /** @param {Advice} verdict */
  tell({ status, text, overlay = [] }) {
    const tone = {
      solved: "good",
      unrated: "good",
      impossible: "bad",
      refused: "bad",
      waiting: "idle",
    }[status];
    const isSlow = ["timeout", "unrated"].includes(status);
    const rules = this.editing.rules.map((it) => h("p", { class: "credit" }, it));
    const solve = button("Solve it", () => this.changes.then(() => play(this.editing.draft)), {
      class: tone === "good" ? "primary" : "",
      disabled: status === "unfinished",
    });
    const showDifferences = () => {
      this.overlay = overlay;
      this.paint();
    };
    const actions = [
      solve,
      isSlow && button("Work it out", () => this.judge()),
      status === "multiple" && button("Where two differ", showDifferences),
    ];
    const how = h("p", { class: "how narrow-only" }, this.tool?.how);
    const settings = this.editing.sheets.flatMap((it) => it.settings).filter((it) => it.matters);
    const chips = settings.map((it) => button(`${it.name}: ${it.text}`, () => this.showDetails()));
    const parts = [
      h("p", { class: "lead" }, text),
      how,
      chips.length > 0 && h("div", { class: "row" }, ...chips),
    ];
    this.desk.say(tone ?? "advice", [...parts, ...rules], actions);
    this.overlay = status === "multiple" ? [] : overlay;
    this.paint();
  }

  refresh() {
    this.paint();
    this.offer();
  }

  paint() {
    const { sheet, tool, squares, cursor } = this;
    const boxOf = (/** @type {Square} */ [r, c]) =>
      /** @type {Box} */ ([c * CELL, r * CELL, CELL, CELL]);
    const blanks = this.editing.sheets.flatMap(({ tools }, n) =>
      tools
        .flatMap((it) => (it.at === "margin" ? it.spots : []))
        .map((it) => [n, TOP + 4, rectangle(it.boxes[0], "blank")]),
    );
    const chosen = tool?.spots[this.spot ?? -1]?.boxes ?? squares.map(boxOf);
    const layer = tool?.at === "margin" ? TOP + 4 : TOP;
    const points = squares.map(([r, c]) => [(c + 0.5) * CELL, (r + 0.5) * CELL]);
    const sprites = [
      ...blanks,
      ...chosen.map((box) => [sheet, layer, rectangle(box, this.isDragged ? "chosen" : "cursor")]),
      ...(tool?.at === "line"
        ? [[sheet, WASH, `<polyline class="trace" points="${points.join(" ")}"/>`]]
        : []),
      ...(cursor && this.isDragged ? [[sheet, TOP, rectangle(boxOf(cursor), "cursor")]] : []),
    ];
    this.desk.stage.boards.paint([.../** @type {Sprite[]} */ (sprites), ...this.overlay], "");
  }

  /**
   * @param {ClueTool} tool
   * @param {number} [spot]
   */
  choose(tool, spot) {
    this.field = tool.field;
    this.spot = spot;
    this.squares = [];
    this.typed.text = "";
    const { name, text = "" } = tool.spots[spot ?? -1] ?? {};
    this.input.value = text;
    announce(name ? `${name}, ${text || "no clue"}` : `${tool.name}. ${tool.how}`);
    this.refresh();
  }

  /** @param {number} sheet */
  turnTo(sheet) {
    if (sheet === this.sheet) return;
    this.sheet = sheet;
    this.desk.stage.reveal(sheet);
    if (this.tool) this.choose(this.tool);
  }

  offer() {
    const { tool, input } = this;
    const spot = tool?.spots[this.spot ?? -1];
    const tools = this.editing.sheets[this.sheet].tools.map((it) =>
      button(it.name, () => this.choose(it), { "aria-pressed": it === tool, title: it.how }),
    );
    const travel = (/** @type {"undo" | "redo"} */ name, /** @type {number} */ way) =>
      iconButton(name, way ? "Redo" : "Undo", () => this.travel(way), {
        "aria-disabled": !this.history[way].length,
      });
    const keys = (tool?.keys ?? []).map(({ text, icon }) =>
      button(icon ? "" : text.replace(" ", "␣"), () => this.type(text), {
        markup: icon,
        "aria-label": text.trim() || "space",
      }),
    );
    const isTyped = tool && (this.isDragged ? tool.asks : !tool.turns);
    const isFocused = document.activeElement === input;
    if (!isFocused && spot && !this.typed.text) input.value = spot.text;
    input.disabled = !spot && !this.isDragged;
    const add =
      this.isDragged &&
      button("Add", () => this.add(), { class: "add", disabled: !this.squares.length });
    const eraser = iconButton("erase", "Take the clue away", () => this.erase());
    const style = `--keys:${Math.min(keys.length, keys.length > 11 ? Math.ceil(keys.length / 2) : 11)}`;
    const label = tool?.asks || (spot ? `Clue at ${spot.name}` : "Clue");
    if (isFocused) return; // Moving it would close a phone's keyboard.
    refill(
      this.desk.pad,
      h("p", { class: "how" }, tool?.how),
      h("div", { class: "tools wraps", role: "group", "aria-label": "Kinds of clue" }, ...tools),
      h("div", { class: "history" }, eraser, travel("undo", 0), travel("redo", 1)),
      (isTyped || add) && h("div", { class: "entry" }, isTyped && labelled(label, input), add),
      keys.length > 0 && h("div", { class: "keypad", style }, ...keys),
    );
  }

  /** @type {import("./stage.js").Stage["onStroke"]} */
  stroke(sheet, point, event) {
    this.input.blur();
    this.turnTo(sheet);
    this.cursor = undefined;
    const square = this.squareAt(point);
    if (square && this.isDragged) return this.dragging(square);
    const tools = this.editing.sheets[sheet].tools.filter((it) =>
      ["cell", "margin"].includes(it.at),
    );
    for (const tool of this.tool && !this.isDragged ? [this.tool, ...tools] : tools) {
      const far = tool.spots.map((it) => distanceTo(it.boxes[0], point));
      const spot = far.indexOf(Math.min(...far));
      if (spot < 0 || far[spot] > (tool.at === "edge" && square ? CELL / 2 : 0)) continue;
      this.choose(tool, spot);
      if (tool.turns) this.change({ spot, turn: event.button === 2 ? -1 : 1 });
      break;
    }
    return undefined;
  }

  /**
   * @param {Point} point
   * @param {number} reach how near to a square's middle it has to be
   * @returns {Square | undefined}
   */
  squareAt({ x, y }, reach = CELL) {
    const [rows, cols] = this.editing.sheets[this.sheet].size;
    const [r, c] = [Math.floor(y / CELL), Math.floor(x / CELL)];
    const isNear = Math.hypot(y - (r + 0.5) * CELL, x - (c + 0.5) * CELL) < reach;
    return isNear && r >= 0 && c >= 0 && r < rows && c < cols ? [r, c] : undefined;
  }

  /**
   * A drag is a whole line or area. Taps build one up, or pick one that is there.
   * @param {Square} first
   */
  dragging(first) {
    const [picked, trail] = [this.squares, [first]];
    const before = this.isRefused ? [] : picked;
    this.isRefused = false;
    const move = (/** @type {Point} */ point) => {
      const square = this.squareAt(point, 0.4 * CELL);
      if (!square || `${square}` === `${trail.at(-1)}`) return;
      if (this.tool?.at === "line" && `${square}` === `${trail.at(-2)}`) trail.pop();
      else trail.push(square);
      if (this.spot !== undefined) this.typed.text = this.input.value = "";
      this.spot = undefined;
      this.squares = [...before, ...trail.slice(Number(`${before.at(-1)}` === `${first}`))];
      this.paint();
    };
    const end = () => {
      if (trail.length === 1) this.pick(first, picked);
      else if (!before.length) this.add();
      else this.refresh();
    };
    return { move, end };
  }

  /**
   * @param {Square} square
   * @param {Square[]} before
   */
  pick(square, before) {
    const middle = { x: (square[1] + 0.5) * CELL, y: (square[0] + 0.5) * CELL };
    const covers = (/** @type {{boxes: Box[]}} */ it) =>
      it.boxes.some((box) => !distanceTo(box, middle));
    const spot = this.tool?.spots.findIndex((it, n) => n > (this.spot ?? -1) && covers(it)) ?? -1;
    const wasChosen = this.spot !== undefined;
    if (this.tool && spot >= 0 && !before.length) return this.choose(this.tool, spot);
    const rest = before.filter((it) => `${it}` !== `${square}`);
    this.spot = undefined;
    this.squares = rest.length < before.length ? rest : [...before, square];
    if (wasChosen) this.typed.text = this.input.value = "";
    announce(`${this.squares.length} cells are picked.`);
    return this.refresh();
  }

  /** Make a clue of the squares that are picked. If it has a value, that can be typed next. */
  add() {
    const { squares, tool } = this;
    if (!squares.length || !tool) return;
    const texts = [this.input.value];
    this.squares = [];
    this.isRefused = false;
    this.typed.text = this.input.value = "";
    this.change({ squares, texts }, (text) => {
      this.isRefused = true;
      this.squares = squares;
      const wants = tool.asks && !texts[0] && `Now type the ${tool.asks.toLowerCase()}.`;
      this.tell({ status: wants ? "asking" : "refused", text: wants || text });
      this.refresh();
    });
    this.changes = this.changes.then(() => {
      const [now, since] = [this.tool, this.typed.text];
      if (!now?.asks || now.field !== tool.field) return;
      // Typing goes on from what made the clue, and from keys that came before it was there.
      if (!this.squares.length) this.choose(now, now.spots.length - 1);
      this.typed.text = this.isRefused && !since ? "" : texts[0];
      if (since) this.type(since);
    });
  }

  erase() {
    if (this.spot !== undefined) this.enter([]);
    if (this.isDragged) this.spot = undefined;
    this.squares = [];
    this.typed.text = this.input.value = "";
    this.refresh();
  }

  /** @param {string[]} texts the first that can be read is the clue */
  enter(texts) {
    const status = this.tool?.long ? "asking" : "refused";
    const change = { spot: this.spot, texts: texts.filter((it) => this.isDragged || it.trim()) };
    this.change(change, (text) => this.tell({ status, text }));
  }

  /**
   * A key adds to what has just been typed, where the two together make a clue.
   * @param {string} key
   */
  type(key) {
    const isFresh = !this.tool?.long && Date.now() - this.typed.at > 2 * SECOND_DIGIT;
    const isWhole = this.tool?.keys.some((it) => it.text === key && it.icon);
    const text = (isFresh || isWhole ? "" : this.typed.text) + key;
    this.typed = { text, at: Date.now() };
    this.input.value = text;
    if (this.isRefused && this.squares.length) this.add();
    if (this.spot === undefined) return;
    this.enter(this.tool?.at === "cell" || this.tool?.turns ? [text, key] : [text]);
    this.changes.then(() => {
      const shown = this.tool?.spots[this.spot ?? -1]?.text;
      if (this.typed.text === text && shown?.toLowerCase() === key.toLowerCase()) {
        this.typed.text = this.input.value = key;
      }
    });
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey, altKey, shiftKey }) {
    const { tool } = this;
    if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) this.travel(Number(key !== "z" || shiftKey));
    else if (!tool || ctrlKey || metaKey || altKey) return false;
    else if (key in ARROWS) this.step(tool, ARROWS[key], shiftKey);
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "Escape") this.choose(tool);
    else if (key === "Enter") this.add();
    else if (key === " " && this.isDragged && this.cursor) this.pick(this.cursor, this.squares);
    else if (key === " " && tool.turns && this.spot !== undefined)
      this.change({ spot: this.spot, turn: 1 });
    else if (key.length === 1) this.type(key);
    else return false;
    return true;
  }

  /**
   * @param {ClueTool} tool
   * @param {Square} way
   * @param {boolean} extend
   */
  step(tool, [down, right], extend) {
    const middleOf = (/** @type {Box} */ [x, y, width, height]) => [y + height / 2, x + width / 2];
    const other = this.sheet + down + right;
    const leave = () => {
      if (!this.editing.sheets[other]) return;
      this.turnTo(other);
      this.cursor = [0, 0];
      if (this.tool) this.choose(this.tool, this.isDragged ? undefined : 0);
    };
    if (this.isDragged) {
      const from = this.cursor;
      const [r, c] = from ? [from[0] + down, from[1] + right] : [0, 0];
      const to = this.squareAt({ x: c * CELL + 1, y: r * CELL + 1 });
      if (!to) return leave();
      if (extend && from) this.squares = [...(this.squares.length ? this.squares : [from]), to];
      this.cursor = to;
      this.desk.stage.reveal(this.sheet, to);
      announce(`r${r + 1}c${c + 1}`);
      return this.refresh();
    }
    if (this.spot === undefined) return this.choose(tool, 0);
    const [y, x] = middleOf(tool.spots[this.spot].boxes[0]);
    const costs = tool.spots.map((it) => {
      const [toY, toX] = middleOf(it.boxes[0]);
      const [ahead, aside] = [
        (toY - y) * down + (toX - x) * right,
        (toY - y) * right + (toX - x) * down,
      ];
      return ahead > 1 ? ahead + (tool.at === "edge" ? 0.9 : 3) * Math.abs(aside) : Infinity;
    });
    const best = Math.min(...costs);
    if (best === Infinity) return leave();
    const [top, left] = middleOf(tool.spots[costs.indexOf(best)].boxes[0]);
    this.desk.stage.reveal(this.sheet, [Math.floor(top / CELL), Math.floor(left / CELL)]);
    return this.choose(tool, costs.indexOf(best));
  }

  /** The title, each board's settings, and the rules that may be added. */
  showDetails() {
    const fault = h("p", { class: "fault", role: "alert" });
    const send = (/** @type {object} */ change) => {
      fault.replaceChildren();
      this.spot = undefined;
      this.change(change, (sentence) => fault.replaceChildren(sentence));
    };
    const described = ["title", "author"].map((field) => {
      const input = h("input", { value: this.editing.draft[field] ?? "" });
      input.onchange = () => send({ describe: { [field]: input.value } });
      return labelled(field === "title" ? "Title" : "Author", input);
    });
    const settings = this.editing.sheets.flatMap(({ name, size, settings, ids, family }, sheet) => {
      const sides = size.map((value) => h("input", { type: "number", min: 1, value }));
      const resize = button("Resize", () => send({ sheet, size: sides.map((it) => it.value) }));
      const sizing = h(
        "div",
        { class: "row" },
        labelled("Rows", sides[0]),
        labelled("Columns", sides[1]),
        resize,
      );

      const inputs = settings.map(({ field, name, text, choices }) => {
        const options = choices.map((it) => h("option", { selected: it === text }, it));
        const input = options.length ? h("select", {}, ...options) : h("input", { value: text });
        input.onchange = () => send({ sheet, field, texts: [input.value] });
        return labelled(name, input);
      });
      const extras = start.genres.filter((it) => it.combines && it.family === family);
      const ticks = extras.map(({ id }) =>
        h("input", { type: "checkbox", value: id, checked: ids.includes(id) }),
      );
      const onchange = () => {
        const fixed = ids.filter((id) => id !== family && !extras.some((it) => it.id === id));
        const also = [...fixed, ...ticks.filter((it) => it.checked).map((it) => it.value)];
        send({ sheet, also: also.length ? also : [family] });
      };
      const rules = h("fieldset", { class: "ticks", onchange }, h("legend", {}, "Rules"));
      rules.append(...ticks.map((it, n) => labelled(extras[n].rule, it)));
      return [
        this.editing.sheets.length > 1 && h("h3", {}, name),
        sizing,
        ...inputs,
        ticks.length > 0 && rules,
      ];
    });
    const done = button("Done", () => dialog.close(), { class: "primary" });
    const dialog = openDialog("Details", ...described, ...settings, fault, done);
  }
}
