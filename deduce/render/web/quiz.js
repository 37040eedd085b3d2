// Judges a reader's pick against the moves on offer, which quiz.py has worked out beforehand.

/**
 * Sets of values are bit masks.
 * @typedef {object} QuizData
 * @property {string} prompt
 * @property {Record<string, string>} sentences
 * @property {Record<number, string>} harder
 * @property {string} example
 * @property {number[][]} sizes the rows and columns of each board
 * @property {string[]} houses the lines and boxes that can be picked
 * @property {boolean} lettered whether a cell may be typed as D7
 * @property {boolean} [takesAny] whether any true fact is a move of the technique
 * @property {string[]} names of techniques
 * @property {Record<string, number>[]} kinds the values that each label stands for
 * @property {[name: string, kind: number, truth: number, ...states: number[]][]} variables
 * @property {[name: number, first: number, last: number, clues: string, ...kept: number[]][]} moves
 * @property {[sought: number, top: number][]} questions
 */
/** @typedef {{kind: string, text: string, place: string, move: number}} Verdict */

const UNWRITTEN = 1 << 30;
const PLACE = /^([ab]:)?r(\d+)c(\d+)(?:-r(\d+)c(\d+))?$/;
const HOUSE = /^([ab]:)?(row|column)(\d+)$/;

// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
class Quiz {
  /** @param {QuizData} data */
  constructor(data) {
    this.data = data;
    this.question = 0;
  }

  /**
   * The values that a variable has on the board.
   * @param {number} variable
   */
  left(variable) {
    const [, , , ...states] = this.data.variables[variable];
    return states[states.findLastIndex((it, at) => at % 2 === 0 && it <= this.question) + 1];
  }

  /**
   * The variables of a place; with `around`, those of a cell's edges too.
   * @param {string} place
   */
  variablesAt(place, around = false) {
    const ends = (/** @type {string} */ name) => name.replace(/^(.:)(.*)-/, "$1$2-$1").split("-");
    const touches = (/** @type {string} */ name) =>
      name.split(" ").includes(place) || (around && ends(name).includes(place));
    return this.data.variables.flatMap(([name], number) => (touches(name) ? [number] : []));
  }

  /** Whether a place can be picked at all. @param {string} place */
  knows(place) {
    const isClue = this.data.moves.some((move) => move[3].split(" ").includes(place));
    return isClue || this.variablesAt(place, true).length > 0;
  }

  /**
   * The question's moves, as the values that each leaves. Those sought come first.
   * @returns {{number: number, name: number, clues: string[], kept: Map<number, number>}[]}
   */
  moves() {
    const { question } = this;
    const [sought] = this.data.questions[question];
    const moves = this.data.moves.flatMap(([name, first, last, clues, ...pairs], number) => {
      if (question < first || question > last) return [];
      const kept = new Map();
      for (let at = 0; at < pairs.length; at += 2) {
        const left = this.left(pairs[at]);
        if (left & ~pairs[at + 1]) kept.set(pairs[at], left & pairs[at + 1] & ~UNWRITTEN);
      }
      return [{ number, name, clues: clues.split(" "), kept, first }];
    });
    const rank = (/** @type {typeof moves[0]} */ it) =>
      2 * Number(it.name !== sought) + Number(it.name === sought && it.first < question);
    return moves.sort((a, b) => rank(a) - rank(b));
  }

  /** @param {string} text a fact, a cell, an edge or a clue, as typed */
  judge(text) {
    const [, subject, not, label] = this.plain(text).match(/^(.*?)(?:(!?)=(.*))?$/) ?? [];
    const place = inOrder(subject);
    const verdict = label === undefined ? this.ofPlace(place) : this.ofFact(place, !not, label);
    const [sought, top] = this.data.questions[this.question];
    const { kind, sentence = kind, move } = verdict;
    const said = this.data.sentences[sentence]
      .replace("{harder}", this.data.harder[top])
      .replace("{example}", this.data.example)
      .replace("{technique}", () => this.data.names[move?.name ?? sought]);
    return { kind, text: said, place, move: move?.number ?? -1 };
  }

  /** @param {string} text */
  plain(text) {
    const lettered = /(?<![a-z\d])([a-z])(\d+)(?![a-z\d])/g;
    return text
      .toLowerCase()
      .replace(/\s/g, "")
      .replace(/\u2260|<>/g, "!=")
      .replace(/[|\u2013\u2014]/g, "-")
      .replace(lettered, (name, row, column) =>
        this.data.lettered ? `r${row.charCodeAt(0) - 96}c${column}` : name,
      )
      .replace(/^(.:)?(start|end)(?:\(\))?(!?=)(.*)/, "$1$4$3$2")
      .replace(/dir\((.*)\)/, "$1");
  }

  /** @typedef {{kind: string, sentence?: string, move?: {number: number, name: number}}} Finding */
  /**
   * @param {string} place
   * @param {boolean} holds
   * @param {string} label
   * @returns {Finding}
   */
  ofFact(place, holds, label) {
    const { variables, kinds, takesAny } = this.data;
    const labelsOf = (/** @type {number} */ it) => kinds[variables[it][1]];
    const variable = this.variablesAt(place).find((it) => Object.hasOwn(labelsOf(it), label));
    if (variable === undefined) return { kind: "unclear" };
    const allowed = holds ? labelsOf(variable)[label] : ~labelsOf(variable)[label];
    const truth = variables[variable][2];
    if (!(truth & allowed)) return { kind: "wrong" };
    if (!(this.left(variable) & ~allowed)) return { kind: "known" };
    const move = this.moves().find(({ kept }) => !((kept.get(variable) ?? -1) & ~allowed));
    if (move) return this.ofMove(move, "other");
    if (truth & ~allowed) return { kind: "later", sentence: "open" };
    return { kind: takesAny ? "right" : "later" };
  }

  /**
   * @param {string} place
   * @returns {Finding}
   */
  ofPlace(place) {
    if (!this.data.houses.includes(place) && !this.knows(place)) return { kind: "unclear" };
    const variables = this.variablesAt(place, true);
    const moves = this.moves();
    const [sought] = this.data.questions[this.question];
    for (const some of [moves.filter((it) => it.name === sought), moves]) {
      const move =
        some.find(({ clues }) => clues.includes(place)) ??
        some.find(({ kept }) => variables.some((it) => kept.has(it)));
      if (move) return this.ofMove(move, "elsewhere");
    }
    const isOpen = variables.map((it) => this.left(it)).some((left) => left & (left - 1));
    if (!isOpen && variables.length) return { kind: "known" };
    return isOpen && this.data.takesAny ? { kind: "right" } : { kind: "later", sentence: "idle" };
  }

  /**
   * @param {{number: number, name: number}} move
   * @param {string} otherwise the sentence for a move by another technique
   */
  ofMove(move, otherwise) {
    const [sought] = this.data.questions[this.question];
    return move.name === sought
      ? { kind: "right", move }
      : { kind: "other", sentence: otherwise, move };
  }

  /** The number of the move that the question's own step makes. */
  own() {
    return this.data.moves.findIndex(([, first]) => first === this.question);
  }
}

/**
 * An edge may be named from either end.
 * @param {string} place
 */
function inOrder(place) {
  const [, prefix = "", r, c, toR, toC] = place.match(PLACE) ?? [];
  const isBackwards = Number(toR) < Number(r) || Number(toC) < Number(c);
  return isBackwards ? `${prefix}r${toR}c${toC}-r${r}c${c}` : place;
}

/**
 * What a click may mean, the likeliest first: an edge that it is close to, its cell, or the line
 * whose margin it is in.
 * @param {string} prefix
 * @param {DOMPoint} point
 * @param {number[]} size the grid's rows and columns
 */
// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
function placesAt(prefix, point, [rows, cols]) {
  const [r, c] = [Math.floor(point.y / CELL) + 1, Math.floor(point.x / CELL) + 1];
  const [down, right] = [point.y / CELL - r + 0.5, point.x / CELL - c + 0.5];
  const isUpright = Math.abs(down) > Math.abs(right);
  const other = isUpright ? `r${r + Math.sign(down)}c${c}` : `r${r}c${c + Math.sign(right)}`;
  const isNear = Math.max(Math.abs(down), Math.abs(right)) > 0.3;
  const [inRows, inCols] = [r >= 1 && r <= rows, c >= 1 && c <= cols];
  const own = inRows && inCols ? `r${r}c${c}` : inRows ? `row${r}` : inCols ? `column${c}` : "";
  return [isNear ? inOrder(`r${r}c${c}-${other}`) : "", own]
    .filter(Boolean)
    .map((it) => prefix + it);
}

/**
 * Where on its board a place is, if it has one spot.
 * @param {string} place
 */
// biome-ignore lint/correctness/noUnusedVariables: the scripts that follow this one use it
function pointOf(place) {
  const [, , r, c, toR = r, toC = c] = place.match(PLACE) ?? [];
  const [, , noun, line] = place.match(HOUSE) ?? [];
  const middle = (/** @type {string} */ a, b = a) => ((Number(a) + Number(b) - 1) * CELL) / 2;
  if (r) return { x: middle(c, toC), y: middle(r, toR) };
  if (noun === "row") return { x: 0, y: middle(line) };
  return noun === "column" ? { x: middle(line), y: 0 } : undefined;
}
