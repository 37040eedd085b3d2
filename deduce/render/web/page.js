// The walkthrough page: a player for each of its sections, moved by buttons, keys and the address.

class Player {
  /** @param {HTMLElement} section */
  constructor(section) {
    /** @type {Film & {opening: number, asking: boolean}} */
    const film = JSON.parse(one(section, "script").textContent);
    this.section = section;
    this.frames = film.frames;
    this.asking = film.asking;
    this.at = film.opening;
    this.boards = new Boards(this.one(".stage .boards"), film.views);
    const items = all(section, ".steps > li");
    this.projector = new Projector(film, items, this.boards, this.one(".player"));
    this.hashes = this.projector.hashes;
    this.input(".try").checked = this.asking;
    const isCut = film.frames.some((frame) => frame.cuts?.flat().some(Boolean));
    this.one("label:has(.notes)").hidden = !film.sprites.some((it) => it[2].includes("note"));
    this.one("label:has(.whole)").hidden = film.views.length < 2 && !isCut;
    this.listen();
    this.show(this.at, this.asking);
  }

  /** @param {string} selector */
  one(selector) {
    return one(this.section, selector);
  }

  /** @param {string} selector */
  input(selector) {
    return /** @type {HTMLInputElement} */ (this.one(selector));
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
        this.go(this.hashes.indexOf(hash), false);
        this.one(".player").scrollIntoView({ block: "nearest" });
      } else if (sheet >= 0 && this.asking) this.judge(placesAt(this.boards, sheet, event));
    });
    this.one(".ask").addEventListener("submit", (event) => {
      event.preventDefault();
      this.judge(spellings(this.input(".ask input").value));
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
      const { checked } = this.input(".try");
      this.go(checked && this.at === 0 ? this.frames[0].moves.next : this.at, checked);
    });
  }

  /** @param {string} name */
  move(name) {
    const to = this.frames[this.at].moves[name];
    const asks = this.input(".try").checked && ["next", "hard"].includes(name);
    if (this.asking && name === "next") this.show(this.at, false);
    else if (to !== undefined) this.go(to, asks);
  }

  /**
   * @param {number} at
   * @param {boolean} asking
   */
  go(at, asking) {
    this.show(at, asking);
    try {
      history.replaceState(null, "", this.hashes[at]);
    } catch {
      // A sandboxed frame, as in a notebook, has no address to keep.
    }
  }

  /**
   * @param {number} at
   * @param {boolean} asking while a step is asked for, its board shows nothing of it
   */
  show(at, asking) {
    const { projector } = this;
    this.at = at;
    this.asking = asking && this.frames[at].finds !== "";
    for (const old of all(this.section, "[aria-current]")) old.removeAttribute("aria-current");
    projector.withNotes = this.input(".notes").checked;
    projector.show(at, this.asking);
    if (this.input(".whole").checked) this.boards.fit();
    else this.boards.fit(projector.frame.cuts, projector.frame.busy);
    this.one(".stage").classList.toggle("asking", this.asking);
    this.section.classList.toggle("trying", this.asking);
    this.one(".ask").hidden = !this.asking;
    this.input(".ask input").value = this.one(".verdict").textContent = "";
    if (this.asking) {
      this.one(".now h3 a").replaceChildren(this.one(".now h3 a > *"));
      this.one(".now p").textContent =
        "Where can you make progress? Pick the cell or edge on the board, or type its name.";
    }
    const tick = this.one(`.timeline [href="${this.hashes[at].split(".")[0]}"]`);
    const idea = all(this.section, ".outline a").findLast(
      (link) => this.hashes.indexOf(`${link.getAttribute("href")}`) <= at,
    );
    for (const it of [projector.items[at], tick, idea]) it?.setAttribute("aria-current", "step");
  }

  /** @param {string[]} places */
  judge(places) {
    const hit = (/** @type {Frame} */ { finds }) =>
      places.some((name) => finds.toLowerCase().split(" ").includes(name));
    const right = hit(this.frames[this.at]);
    const later = this.frames.some((it, at) => at > this.at && !("out" in it.moves) && hit(it));
    if (right) this.show(this.at, false);
    this.one(".verdict").textContent = right
      ? "\u2713 Yes, that is the place."
      : `\u2717 ${later ? "This walkthrough comes to that one later" : "No step decides anything there"}. Try again.`;
  }
}

/**
 * The square under a click, and on a board of lines also the edge nearest to it.
 * @param {Boards} boards
 * @param {number} sheet
 * @param {MouseEvent} event
 */
function placesAt(boards, sheet, event) {
  const { dataset } = one(boards.figures[sheet], "svg");
  const point = boards.pointOn(sheet, event);
  const [r, c] = [Math.floor(point.y / CELL) + 1, Math.floor(point.x / CELL) + 1];
  const [down, right] = [point.y / CELL - r + 0.5, point.x / CELL - c + 0.5];
  const isUpright = Math.abs(down) > Math.abs(right);
  const other = isUpright ? `r${r + Math.sign(down)}c${c}` : `r${r}c${c + Math.sign(right)}`;
  const cell = `${dataset.prefix}r${r}c${c}`;
  return [...spellings(cell), ...("lines" in dataset ? spellings(`${cell}-${other}`) : [])];
}

/**
 * A typed name, with an edge's two cells in either order.
 * @param {string} text
 */
function spellings(text) {
  const name = text.toLowerCase().replace(/\s/g, "");
  return [name, name.replace(/(r\d+c\d+)-(r\d+c\d+)/, "$2-$1")];
}

function followAddress() {
  const player = players.find((each) => each.hashes.includes(location.hash));
  if (!player) return;
  active = player;
  player.show(player.hashes.indexOf(location.hash), false);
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
  const isTyping = /** @type {Element} */ (event.target).matches(".ask input");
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
  if (key === "t") active.one(".try").click();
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
