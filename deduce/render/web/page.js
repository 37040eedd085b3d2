// The walkthrough page: a player for each of its sections, moved by buttons, keys and the address.

/**
 * @typedef {object} Extras
 * @property {number} opening the frame to show first
 * @property {QuizData} [quiz]
 * @property {string[]} [undrawn] the texts of those moves of a practice position that have no frame
 * @property {boolean} [pencilled]
 */

const TRYING = "-try"; // ends the address of a step that is hidden, so that a reload keeps it so
/** @type {Record<string, string>} */
const SIGNS = { right: "\u2713", other: "\u2713", wrong: "\u2717", later: "\u2026", known: "=" };

class Player {
  /** @param {HTMLElement} section */
  constructor(section) {
    /** @type {Film & Extras} */
    const film = JSON.parse(one(section, "script").textContent);
    this.section = section;
    this.frames = film.frames;
    this.undrawn = film.undrawn ?? [];
    this.quiz = film.quiz && new Quiz(film.quiz);
    this.isPractice = section.matches(".practice");
    this.asking = false;
    this.at = film.opening;
    this.boards = new Boards(this.one(".stage .boards"), film.views);
    const items = all(section, ".steps > li");
    this.projector = new Projector(film, items, this.boards, this.one(".player"));
    this.hashes = this.projector.hashes;
    // The frames of the steps themselves, without those of their what-ifs.
    this.steps = this.hashes.flatMap((hash, at) => (/step-\d+$/.test(hash) ? [at] : []));
    this.input(".try").checked = this.isPractice;
    this.input(".notes").checked = film.pencilled ?? false;
    this.input(".ask input").placeholder = film.quiz?.example ?? "";
    const isCut = film.frames.some((frame) => frame.cuts?.flat().some(Boolean));
    this.one("label:has(.try)").hidden = !this.quiz || !this.steps.length;
    this.one("label:has(.notes)").hidden = !film.sprites.some((it) => it[2].includes("note"));
    this.one("label:has(.whole)").hidden = film.views.length < 2 && !isCut;
    this.listen();
    this.show(this.at, this.isPractice);
  }

  /** @param {string} selector */
  one(selector) {
    return one(this.section, selector);
  }

  /** @param {string} selector */
  input(selector) {
    return /** @type {HTMLInputElement} */ (this.one(selector));
  }

  get trying() {
    return Boolean(this.quiz) && this.input(".try").checked;
  }

  /** A practice position goes on taking picks, since it may have more moves to find. */
  get judging() {
    return this.asking || (this.isPractice && this.trying);
  }

  listen() {
    this.section.addEventListener("click", (event) => {
      active = this;
      const target = /** @type {Element} */ (event.target);
      const move = target.closest("[data-move]")?.getAttribute("data-move");
      const hash = target.closest("a[href^='#']")?.getAttribute("href");
      const sheet = this.boards.figures.findIndex((figure) => one(figure, "svg").contains(target));
      if (move) this.move(move);
      else if (hash && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.go(this.hashes.indexOf(hash.replace(TRYING, "")), hash.endsWith(TRYING));
        this.one(".player").scrollIntoView({ block: "nearest" });
      } else if (sheet >= 0 && this.judging) this.pick(sheet, event);
    });
    // Whoever is typing their picks can go on typing after a click on the board or a button.
    this.one(".player").addEventListener("mousedown", (event) => {
      const isTyping = document.activeElement === this.one(".ask input");
      const target = /** @type {Element} */ (event.target);
      if (isTyping && target.closest("svg, button")) event.preventDefault();
    });
    this.one(".ask").addEventListener("submit", (event) => {
      event.preventDefault();
      const box = this.input(".ask input");
      if (!this.judging) this.move("next");
      else if (box.value.trim()) this.judge(box.value);
      box.focus({ preventScroll: true });
      box.select();
    });
    this.one(".reveal").addEventListener("click", () => this.show(this.at, false));
    for (const option of [".notes", ".whole"]) {
      this.one(option).addEventListener("change", () => this.show(this.at, this.asking));
    }
    // A tap focuses what it lands on, so a finger and a keyboard point as a mouse does.
    for (const name of ["pointerover", "focusin"]) {
      this.one(".player").addEventListener(name, (event) => {
        this.projector.point(/** @type {Element} */ (event.target));
      });
    }
    this.one(".player").addEventListener("focusout", () => this.projector.point(this.section));
    this.one(".try").addEventListener("change", () => {
      const step = this.steps.findLast((at) => at <= this.at) ?? this.steps[0];
      this.go(this.trying ? step : this.at, this.trying);
    });
  }

  /** @param {string} name */
  move(name) {
    const to = this.frames[this.at].moves[name];
    const asks = this.trying && !this.isPractice && ["next", "hard"].includes(name);
    if (this.asking && name === "next") this.show(this.at, false);
    else if (this.asking && (this.isPractice || name === "into")) return;
    else if (to !== undefined) this.go(to, asks);
  }

  /**
   * @param {number} at
   * @param {boolean} asking
   */
  go(at, asking) {
    this.show(at, asking);
    if (this.section.matches(".excerpt")) return;
    try {
      history.replaceState(null, "", this.hashes[at] + (this.trying ? TRYING : ""));
    } catch {
      // A sandboxed frame, as in a notebook, has no address to keep.
    }
  }

  /**
   * @param {number} at
   * @param {boolean} asking while a step is asked for, the page shows nothing of it
   */
  show(at, asking) {
    const { projector, quiz } = this;
    this.at = at;
    this.asking = asking && this.trying && this.steps.includes(at);
    for (const old of all(this.section, "[aria-current]")) old.removeAttribute("aria-current");
    projector.withNotes = this.input(".notes").checked;
    projector.show(at, this.asking);
    if (this.input(".whole").checked) this.boards.fit();
    else this.boards.fit(projector.frame.cuts, projector.frame.busy);
    for (const name of /** @type {const} */ (["asking", "trying", "judging"])) {
      this.section.classList.toggle(name, this[name]);
    }
    this.one(".ask").hidden = !this.trying;
    this.one(".ask button").textContent = this.judging ? "Check" : "Go on";
    this.one(".reveal").hidden = !this.asking;
    this.input(".ask input").value = "";
    this.announce();
    if (quiz && this.asking) {
      quiz.question = this.isPractice ? 0 : this.steps.indexOf(at);
      const where = this.isPractice ? [] : [this.one(".now h3 small")];
      this.one(".now h3").replaceChildren(...where, "Your move");
      this.one(".now p").textContent = quiz.data.prompt;
    }
    this.veil();
    const tick = all(this.section, ".timeline a")[
      this.steps.indexOf(this.hashes.indexOf(this.hashes[at].split(".")[0]))
    ];
    const idea = all(this.section, ".outline a").findLast(
      (link) => this.hashes.indexOf(`${link.getAttribute("href")}`) <= at,
    );
    for (const it of [projector.items[at], tick, idea]) it?.setAttribute("aria-current", "step");
  }

  /** Hide, in the list of steps and on the timeline, all that is still to be tried. */
  veil() {
    const next = this.asking ? this.at : this.steps.find((at) => at > this.at);
    const from = (this.trying ? next : undefined) ?? this.frames.length;
    for (const [at, item] of this.projector.items.entries()) {
      item.classList.toggle("veiled", at >= from);
    }
    for (const [number, bar] of all(this.section, ".timeline a").entries()) {
      const isVeiled = this.steps[number] >= from;
      bar.dataset.title ??= bar.title;
      bar.title = isVeiled ? bar.dataset.title.split(":")[0] : bar.dataset.title;
      bar.setAttribute("href", this.hashes[this.steps[number]] + (isVeiled ? TRYING : ""));
      bar.classList.toggle("veiled", isVeiled);
    }
  }

  /**
   * @param {number} sheet
   * @param {MouseEvent} event
   */
  pick(sheet, event) {
    const { quiz, boards } = this;
    if (!quiz) return;
    const prefix = `${one(boards.figures[sheet], "svg").dataset.prefix}`.toLowerCase();
    const places = placesAt(prefix, boards.pointOn(sheet, event), quiz.data.sizes[sheet]);
    const place = places.find((it) => quiz.knows(it)) ?? places.at(-1);
    if (place) this.judge(place);
  }

  /** @param {string} text */
  judge(text) {
    if (!this.quiz) return;
    const verdict = this.quiz.judge(text);
    const { kind, move } = verdict;
    const drawn = this.steps[move];
    if (kind === "right" && !this.isPractice) {
      this.show(this.at, false);
      if (move !== this.quiz.own()) verdict.text += " The walkthrough makes another one first.";
    } else if (kind === "right" && drawn !== undefined) this.show(drawn, false);
    else if (kind === "right") {
      this.show(this.steps[0], true);
      verdict.text += ` ${this.undrawn[move - this.steps.length] ?? ""}`;
    } else if (kind === "other" && !this.isPractice)
      verdict.text += " The walkthrough has another.";
    this.announce(verdict);
  }

  /**
   * Give a verdict under the board, and stamp it on the place that was picked; or clear the last.
   * @param {Verdict} [verdict]
   */
  announce(verdict) {
    const sign = SIGNS[verdict?.kind ?? ""] ?? "?";
    this.one(".verdict").textContent = verdict ? `${sign} ${verdict.text}` : "";
    this.one(".verdict").className = `verdict ${verdict?.kind ?? ""}`;
    this.section.querySelector(".stamp")?.remove();
    const point = verdict && verdict.kind !== "unclear" && pointOf(verdict.place);
    if (!point) return;
    const stamp = `<g class="stamp ${verdict.kind}" transform="translate(${point.x} ${point.y})">
      <circle r="19"/><circle cx="14" cy="-14" r="8"/><text x="14" y="-14">${sign}</text></g>`;
    const figure = this.boards.figures[Number(verdict.place.startsWith("b:"))];
    one(figure ?? this.boards.element, "svg").insertAdjacentHTML("beforeend", stamp);
  }
}

function followAddress() {
  const hash = location.hash.replace(TRYING, "");
  const player = players.find((each) => each.hashes.includes(hash) && !each.isPractice);
  if (!player) return;
  active = player;
  player.input(".try").checked = hash !== location.hash;
  player.show(player.hashes.indexOf(hash), player.trying);
  player.one(".player").scrollIntoView({ block: "nearest" });
}

const players = all(document, ".replay").map((section) => new Player(section));
let active = players[0];
followAddress();
addEventListener("hashchange", followAddress);
matchMedia("(orientation: portrait)").addEventListener("change", () => {
  for (const player of players) player.show(player.at, player.asking);
});
addEventListener("keydown", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  // The arrows go on stepping while the answer box is empty.
  const isTyping = box.matches(".ask input") && (box.value || !event.key.startsWith("Arrow"));
  if (!active || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const inView = (/** @type {Player} */ player) => {
    const { top, bottom } = player.one(".player").getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  if (!inView(active)) active = players.find(inView) ?? active;
  const move = MOVE_KEYS[key];
  // The up and down arrows scroll the page wherever there is no what-if to enter or leave.
  const scrolls = ["into", "out"].includes(move) && !(move in active.frames[active.at].moves);
  if (key === "t" && active.quiz) active.one(".try").click();
  else if (move && !scrolls) {
    event.preventDefault();
    active.move(move);
  }
});

function prepareHandouts() {
  for (const player of players) player.one(".written").setAttribute("open", "");
}
addEventListener("beforeprint", prepareHandouts);
matchMedia("print").addEventListener("change", (query) => query.matches && prepareHandouts());
