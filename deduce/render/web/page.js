// The drawing is all done beforehand. This only shows and hides sprites, and moves between frames.
const KEYS = {
  ArrowRight: "next", n: "next", ArrowLeft: "back", b: "back", p: "back", h: "hard",
  ArrowDown: "into", i: "into", ArrowUp: "out", o: "out", Home: "start", s: "start", End: "end", e: "end",
};

class Player {
  constructor(section) {
    this.section = section;
    Object.assign(this, JSON.parse(this.one("script").textContent));
    this.items = [...section.querySelectorAll(".steps > li")];
    this.hashes = this.items.map((item) => item.firstChild.getAttribute("href"));
    this.boards = new Boards(this.one(".stage .boards"), this.views);
    this.blank = this.boards.copy();
    this.shown = new Set();
    this.drawn = -1;
    this.one(".try").checked = this.asking;
    this.one(".notes").parentNode.hidden = !this.sprites.some((sprite) => sprite[2].includes("note"));
    this.one(".whole").parentNode.hidden = this.views.length < 2 && !this.frames.some((frame) => frame.cuts.flat().some(Boolean));
    this.listen();
    this.show(this.opening, this.asking);
  }

  one(selector) {
    return this.section.querySelector(selector);
  }

  listen() {
    this.section.addEventListener("click", (event) => {
      active = this;
      const button = event.target.closest("[data-move]");
      const link = event.target.closest("a[href^='#']");
      const board = event.target.closest(".stage > .boards svg");
      if (button) this.move(button.dataset.move);
      else if (link && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.go(this.hashes.indexOf(link.getAttribute("href")), false);
        this.one(".player").scrollIntoView({ block: "nearest" });
      } else if (board && this.asking) this.judge(placesAt(board, event));
    });
    this.one(".ask").addEventListener("submit", (event) => {
      event.preventDefault();
      this.judge(spellings(this.one(".ask input").value));
    });
    this.one(".reveal").addEventListener("click", () => this.show(this.at, false));
    for (const option of [".notes", ".whole"]) {
      this.one(option).addEventListener("change", () => this.show(this.at, this.asking));
    }
    // A tap focuses what it lands on, so a finger and a keyboard point as a mouse does.
    for (const name of ["pointerover", "focusin"]) {
      this.one(".player").addEventListener(name, (event) => this.point(event.target));
    }
    this.one(".player").addEventListener("focusout", () => this.point(this.section));
    this.one(".try").addEventListener("change", (event) => {
      const fresh = event.target.checked && this.at === 0;
      this.go(fresh ? this.frames[0].moves.next : this.at, event.target.checked);
    });
  }

  move(name) {
    const to = this.frames[this.at].moves[name];
    if (this.asking && name === "next") this.show(this.at, false);
    else if (to !== undefined) this.go(to, this.one(".try").checked && ["next", "hard"].includes(name));
  }

  go(at, asking) {
    this.show(at, asking);
    try {
      history.replaceState(null, "", this.hashes[at]);
    } catch {
      // A sandboxed frame, as in a notebook, has no address to keep.
    }
  }

  seek(at) {
    const flip = (frame) => frame.flip.forEach((n) => this.shown.delete(n) || this.shown.add(n));
    while (this.drawn < at) flip(this.frames[++this.drawn]);
    while (this.drawn > at) flip(this.frames[this.drawn--]);
  }

  // A frame's position under one of its shots: the frame itself, or one of its panels.
  paint(boards, at, shot) {
    this.seek(at);
    // A path's ends go over its line, whichever appeared earlier.
    const rank = (n) => /"tip"/.test(this.sprites[n][2]);
    const written = [...this.shown].filter((n) => !shot.hides.includes(n)).sort((a, b) => rank(a) - rank(b) || a - b);
    const notes = this.one(".notes").checked ? " pencilled" : "";
    boards.paint([...written, ...shot.marks].map((n) => this.sprites[n]), shot.style + notes);
  }

  // While a step is asked for, its board shows the position and nothing of the step.
  shotAt(at, asking) {
    const frame = this.frames[at];
    if (!asking) return frame;
    return { ...frame, marks: [], hides: [], panels: [], cuts: undefined, busy: [], legend: [] };
  }

  explain(at, shot) {
    this.one(".stage .legend").innerHTML = shot.legend.map((n) => this.entries[n]).join("");
    this.one(".panel .cases").replaceChildren(...shot.panels.map((panel, number) => {
      const boards = this.blank.copy();
      this.paint(boards, at, panel);
      boards.crop(panel.cuts);
      const box = Object.assign(document.createElement("div"), { className: `case ${panel.verdict}`, tabIndex: 0 });
      box.dataset.panel = number;
      box.append(Object.assign(document.createElement("p"), { textContent: panel.title }), boards.element);
      return box;
    }));
  }

  // Light what an element stands for. A case takes the place of the step on the large board.
  point(target) {
    const frame = this.shotAt(this.at, this.asking);
    const near = (name) => target.closest(`:is(.now, .cases, .story) [data-${name}]:not(svg *)`)?.dataset[name];
    const phrase = near("phrase");
    const shot = frame.panels[near("panel")] ?? frame.panels.find((it) => phrase && it.phrase === phrase) ?? frame;
    if (shot !== this.lit && !this.asking) this.paint(this.boards, this.at, (this.lit = shot));
    this.boards.light(phrase, near("spot"));
    [...this.one(".panel .cases").children].forEach((box, n) => box.classList.toggle("lit", frame.panels[n] === shot));
  }

  show(at, asking) {
    const { moves, finds } = this.frames[at];
    const item = this.items[at];
    this.at = at;
    this.asking = asking && finds !== "";
    const shot = (this.lit = this.shotAt(at, this.asking));
    this.paint(this.boards, at, shot);
    this.boards.light();
    this.boards.fit(...(this.one(".whole").checked ? [] : [shot.cuts, shot.busy]));
    this.explain(at, shot);
    this.one(".stage").classList.toggle("asking", this.asking);
    this.section.classList.toggle("trying", this.asking);
    this.one(".ask").hidden = !this.asking;
    this.one(".ask input").value = this.one(".verdict").textContent = "";
    const heading = item.firstChild.cloneNode(true);
    if (this.asking) heading.replaceChildren(heading.firstChild);
    this.one(".now h3").replaceChildren(heading);
    this.one(".now p").innerHTML = this.asking
      ? "Where can you make progress? Pick the cell or edge on the board, or type its name."
      : item.querySelector("p")?.innerHTML ?? "";
    for (const reference of this.section.querySelectorAll(".now p span")) reference.tabIndex = 0;
    this.one(".now").classList.toggle("nested", "out" in moves);
    for (const button of this.section.querySelectorAll("[data-move]")) {
      button.setAttribute("aria-disabled", !(button.dataset.move in moves));
    }
    for (const old of this.section.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
    const tick = this.one(`.timeline [href="${this.hashes[at].split(".")[0]}"]`);
    const reached = (link) => this.hashes.indexOf(link.getAttribute("href")) <= at;
    const idea = [...this.section.querySelectorAll(".outline a")].findLast(reached);
    for (const current of [item, tick, idea]) current?.setAttribute("aria-current", "step");
    this.tell(moves.into === undefined ? moves.out : at);
  }

  // Beside the board, list the whole what-if that the reader is at or in.
  tell(holder) {
    const story = this.one(".story");
    story.replaceChildren();
    if (holder === undefined || this.asking) return;
    for (let at = holder + 1; this.frames[at].moves.out === holder; at = this.frames[at].moves.next) {
      const link = story.appendChild(document.createElement("li")).appendChild(document.createElement("a"));
      link.href = this.hashes[at];
      link.innerHTML = this.items[at].querySelector("p")?.innerHTML ?? "";
      link.dataset.number = this.hashes[at].match(/\.([1-9]\d*)$/)?.[1] ?? "";
      link.classList.toggle("part", this.hashes[at].includes(".part-"));
      const branch = Number(this.hashes[at].split(".").at(-2));
      const panel = this.frames[holder].panels.findIndex((it) => it.branch === branch);
      if (holder === this.at && panel >= 0) link.dataset.panel = panel;
      if (at === this.at) link.setAttribute("aria-current", "step");
    }
    story.scrollTop = (story.querySelector("[aria-current]")?.offsetTop ?? 0) - story.clientHeight / 2;
  }

  judge(places) {
    const hit = (frame) => frame.finds.toLowerCase().split(" ").some((name) => places.includes(name));
    const right = hit(this.frames[this.at]);
    const later = this.frames.some((frame, at) => at > this.at && !("out" in frame.moves) && hit(frame));
    if (right) this.show(this.at, false);
    this.one(".verdict").textContent = right
      ? "\u2713 Yes, that is the place."
      : `\u2717 ${later ? "This walkthrough comes to that one later" : "No step decides anything there"}. Try again.`;
  }
}

// The square under a click, and on a board of lines also the edge nearest to it.
function placesAt(board, event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
  const [r, c] = [Math.floor(point.y / CELL) + 1, Math.floor(point.x / CELL) + 1];
  const [down, right] = [point.y / CELL - r + 0.5, point.x / CELL - c + 0.5];
  const other = Math.abs(down) > Math.abs(right) ? `r${r + Math.sign(down)}c${c}` : `r${r}c${c + Math.sign(right)}`;
  const cell = `${board.dataset.prefix}r${r}c${c}`;
  return [...spellings(cell), ...("lines" in board.dataset ? spellings(`${cell}-${other}`) : [])];
}

// A typed name, with an edge's two cells in either order.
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

const players = [...document.querySelectorAll(".replay")].map((section) => new Player(section));
let active = players[0];
followAddress();
addEventListener("hashchange", followAddress);
matchMedia("(orientation: portrait)").addEventListener("change", () => {
  for (const player of players) player.show(player.at, player.asking);
});
addEventListener("keydown", (event) => {
  if (!active || event.ctrlKey || event.metaKey || event.altKey || event.target.matches(".ask input")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const inView = (player) => {
    const { top, bottom } = player.one(".player").getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  if (!inView(active)) active = players.find(inView) ?? active;
  const move = KEYS[key];
  // The up and down arrows scroll the page wherever there is no what-if to enter or leave.
  const scrolls = ["into", "out"].includes(move) && !(move in active.frames[active.at].moves);
  if (key === "t") active.one(".try").click();
  else if (move && !scrolls) {
    event.preventDefault();
    active.move(move);
  }
});
const prepareHandouts = () => players.forEach((player) => (player.one(".written").open = true));
addEventListener("beforeprint", prepareHandouts);
matchMedia("print").addEventListener("change", (query) => query.matches && prepareHandouts());
