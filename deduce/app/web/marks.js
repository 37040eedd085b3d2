// A solver's marks on a table: what each slot holds, how that is drawn, and the changes to undo.

const WORK = 1; // the layer that they are drawn in
const NOTE = "~";

/** Something that a solver decides: a cell, an edge, or whether a path ends in a cell. */
export class Slot {
  /**
   * @param {Table} table
   * @param {Table["slots"][number]} slot
   */
  constructor(table, { name, squares, look, shift, printed }) {
    this.look = table.looks[look];
    this.sheet = this.look.sheet;
    this.role = this.look.role;
    this.name = table.sheets[this.sheet].prefix + name;
    this.squares = squares;
    this.shift = shift;
    this.printed = printed;
    this.values = this.look.values.map((value) => ({
      ...value,
      fact: value.fact.replace("@", name),
      denial: value.denial?.replace("@", name) ?? "",
    }));
  }

  /** @param {string | undefined} label */
  value(label) {
    return this.values.find((it) => it.label === label);
  }
}

export class Marks {
  /**
   * @param {Table} table
   * @param {Partial<SavedGame>} saved
   */
  constructor(table, saved = {}) {
    this.slots = table.slots.map((slot) => new Slot(table, slot));
    /** @type {Map<string, Slot>} */
    this.owners = new Map();
    for (const slot of this.slots) {
      for (const { fact, denial } of slot.values) {
        for (const mark of [fact, denial || fact, NOTE + fact]) this.owners.set(mark, slot);
      }
    }
    /** @type {Set<string>} */
    this.held = new Set();
    /** @type {string[][]} */
    this.past = [];
    /** @type {string[][]} */
    this.future = [];
    this.automatic = false;
    this.restore(saved);
    /** @type {Set<string>} the marks that have come or gone since the last `commit` */
    this.changed = new Set();
    /** @type {Review} */
    this.review = { candidates: {}, covered: [], clashes: [], full: false };
  }

  /** @param {Partial<SavedGame>} saved */
  restore({ marks = [], past = [], future = [], automatic = false }) {
    const known = (/** @type {string[]} */ some) => some.filter((mark) => this.owners.has(mark));
    this.held = new Set(known(marks));
    Object.assign(this, { past: past.map(known), future: future.map(known), automatic });
  }

  /**
   * @param {string} mark
   * @param {boolean} isHeld
   */
  set(mark, isHeld) {
    if (!mark || this.held.has(mark) === isHeld) return;
    for (const marks of [this.held, this.changed]) if (!marks.delete(mark)) marks.add(mark);
  }

  /** Make the changes so far one step to undo. Returns them. */
  commit() {
    const change = [...this.changed];
    this.changed.clear();
    if (change.length) {
      this.past.push(change);
      this.future = [];
    }
    return change;
  }

  /** Take back the changes since the last `commit`. */
  abandon() {
    for (const mark of [...this.changed]) this.set(mark, !this.held.has(mark));
  }

  /** @param {boolean} isBack undo, or else redo */
  travel(isBack) {
    const [from, to] = isBack ? [this.past, this.future] : [this.future, this.past];
    const change = from.pop();
    for (const mark of change ?? []) if (!this.held.delete(mark)) this.held.add(mark);
    if (change) to.push(change);
  }

  /** @param {Slot} slot */
  entry(slot) {
    return slot.values.find((it) => this.held.has(it.fact));
  }

  /**
   * @param {Slot} slot
   * @param {string | undefined} label
   */
  enter(slot, label) {
    const rivals =
      slot.look.single && label ? this.slots.filter((it) => it.look === slot.look) : [];
    for (const other of [slot, ...rivals]) {
      for (const it of other.values) this.set(it.fact, other === slot && it.label === label);
    }
  }

  /**
   * A value goes first, and the pencil marks under it the next time.
   * @param {Slot[]} slots
   */
  erase(slots) {
    const hasEntries = slots.some((slot) => this.entry(slot));
    for (const { fact, denial } of slots.flatMap((slot) => slot.values)) {
      for (const mark of hasEntries ? [fact] : [denial, NOTE + fact]) this.set(mark, false);
    }
  }

  /**
   * Whether the numbers written elsewhere leave a value open.
   * @param {Slot} slot
   * @param {Value} value
   */
  isOpen(slot, value) {
    return this.review.candidates[slot.name]?.includes(value.label) ?? true;
  }

  /**
   * The candidates on show. Pencilling some in says that the others are ruled out.
   * @param {Slot} slot
   */
  candidates(slot) {
    const left = slot.values.filter((it) => !this.held.has(it.denial));
    const allowed = left.filter((it) => slot.printed?.includes(it.label) ?? true);
    if (this.automatic) return allowed.filter((it) => this.isOpen(slot, it));
    if (slot.printed) return allowed;
    return slot.values.some((it) => !it.ring && !left.includes(it)) ? left : [];
  }

  /**
   * Put a candidate in some cells; or, if they all have it, take it out.
   * @param {Slot[]} slots
   * @param {string} label
   */
  pencil(slots, label) {
    const shown = (/** @type {Slot} */ slot) => this.candidates(slot).map((it) => it.label);
    const goes = slots.every((slot) => shown(slot).includes(label));
    for (const slot of slots) {
      const wanted = [...shown(slot).filter((it) => it !== label), ...(goes ? [] : [label])];
      for (const it of slot.values.filter((it) => !this.automatic || it.label === label)) {
        this.set(it.denial, !wanted.includes(it.label) && (this.automatic || wanted.length > 0));
      }
    }
  }

  /**
   * Make some marks; or, if they are all there, take them away.
   * @param {string[]} marks
   * @param {boolean} asNotes
   */
  toggle(marks, asNotes = false) {
    const spelled = marks.map((mark) => (asNotes ? NOTE : "") + mark);
    const goes = spelled.every((mark) => this.held.has(mark));
    for (const mark of spelled) this.set(mark, !goes);
  }

  /** @param {string[]} marks to be made, as far as the board can show them */
  adopt(marks) {
    for (const mark of marks) {
      const slot = this.owners.get(mark);
      const value = slot?.values.find((it) => it.fact === mark);
      if (slot && value) this.enter(slot, value.label);
      else if (slot) this.set(mark, true);
    }
  }

  /** @param {string[]} marks to stand in place of all the others */
  replace(marks) {
    for (const mark of [...this.held]) this.set(mark, false);
    this.adopt(marks);
  }

  /** The facts that the marks claim. Notes claim nothing, nor do pencil marks under a value. */
  position() {
    return [...this.held].filter((mark) => {
      const entry = this.entry(/** @type {Slot} */ (this.owners.get(mark)));
      return entry ? entry.fact === mark : !mark.startsWith(NOTE);
    });
  }

  /** @param {Slot} slot */
  notes(slot) {
    return slot.values.filter((it) => this.held.has(NOTE + it.fact));
  }

  /** @param {Slot} slot */
  denied(slot) {
    return slot.values.filter((it) => this.held.has(it.denial));
  }

  /**
   * @param {Slot[]} selected
   * @returns {Sprite[]}
   */
  sprites(selected) {
    return this.slots.flatMap((slot) => {
      const markup = this.markup(slot, selected.includes(slot));
      const group = `<g transform="translate(${slot.shift})">${markup}</g>`;
      return markup ? [/** @type {Sprite} */ ([slot.sheet, WORK, group])] : [];
    });
  }

  /**
   * A pencil mark that a written number rules out is put out of sight, but not lost.
   * @param {Slot} slot
   * @param {boolean} isSelected
   */
  markup(slot, isSelected) {
    const entry = this.entry(slot);
    if (entry) return entry.ink;
    const denied = this.denied(slot);
    if (slot.role !== "number") return denied.map((it) => it.small).join("");
    const [candidates, notes] = [this.candidates(slot), this.notes(slot)];
    const every = [...new Set([...candidates, ...notes])];
    const open = every.filter((it) => this.isOpen(slot, it));
    const isEmptied = candidates.length > 0 && !open.length;
    const small = (isSelected || isEmptied ? every : open).map((it) => {
      const style = !this.isOpen(slot, it) ? "stale" : notes.includes(it) ? "jotted" : "own";
      return `<g class="${style}">${it.small}</g>`;
    });
    return small.join("") + (candidates.length ? "" : denied.map((it) => it.ring ?? "").join(""));
  }

  /** @param {Slot} slot what it holds, for a screen reader */
  spoken(slot) {
    const listed = (/** @type {string} */ name, /** @type {Value[]} */ values) =>
      values.length ? `${name} ${values.map((it) => it.words).join(" ")}` : "";
    const candidates = slot.role === "number" ? this.candidates(slot) : [];
    const small = [
      listed("candidates", candidates) || listed("not", this.denied(slot)),
      listed("notes", this.notes(slot)),
    ];
    return this.entry(slot)?.words ?? small.filter(Boolean).join(", ");
  }
}
