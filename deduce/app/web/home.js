// The first screen, and the forms by which a puzzle comes in.
import {
  button,
  capitalised,
  complain,
  grouped,
  h,
  labelled,
  openDialog,
  showScreen,
} from "./dom.js";
import { start, work } from "./engine.js";
import {
  addressOf,
  base64,
  DRAFT,
  keyOf,
  pack,
  packSome,
  partsFor,
  recall,
  savedGames,
} from "./store.js";

const MOST_BYTES = 1_000_000;
const RECENT = 4;

/** @type {Map<string, Table>} those that have been made already, by `keyOf` */
export const tables = new Map();

/**
 * @param {Puzzle} puzzle
 * @param {string[]} warnings what could not be used of its text
 */
export async function play({ position, ...puzzle }, warnings = []) {
  const marks = Array.isArray(position) ? await packSome(position) : undefined;
  location.assign(addressOf({ ...(await partsFor(puzzle, warnings)), marks }));
}

/**
 * @param {Blob} content
 * @param {string} name
 * @param {string} [genre]
 * @param {(sentence: string) => void} onFault
 */
export async function open(content, name, genre, onFault = complain) {
  if (content.size > MOST_BYTES)
    return onFault(`${capitalised(name)} is too large: the limit is 1 MB.`);
  const request = { do: "read", content: base64(await content.arrayBuffer()), name, genre };
  /** @type {{found: {name: string, puzzle: Puzzle, warnings: string[]}[], notes: string[]} | undefined} */
  const read = await work("Reading", request, onFault);
  if (!read) return;
  const choices = read.found.map((entry) => () => play(entry.puzzle, entry.warnings));
  if (choices.length === 1 && !read.notes.length) return choices[0]();
  openDialog(
    "Which puzzle?",
    ...read.notes.slice(0, 5).map((note) => h("p", { class: "warning" }, note)),
    h("div", { class: "menu" }, ...read.found.map((it, n) => button(it.name, choices[n]))),
  );
}

/**
 * @param {string} chosen
 * @param {string} [none] what choosing none is called, if that may be done
 */
function genreList(chosen, none) {
  const groups = grouped(start.genres, (it) => it.group).map(([label, genres]) => {
    const options = genres.map(({ id, name }) =>
      h("option", { value: id, selected: id === chosen }, name),
    );
    return h("optgroup", { label }, ...options);
  });
  return h("select", {}, none && h("option", { value: "" }, none), ...groups);
}

export async function showHome() {
  const fault = h("p", { class: "fault", role: "alert" });
  const onFault = (/** @type {string} */ sentence) => fault.replaceChildren(sentence);
  const genre = genreList("", "Any genre");
  genre.setAttribute("aria-label", "Genre");
  const text = h("textarea", {
    rows: 3,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "A puzzle's link or text",
    placeholder:
      "Paste a puzzle's link, a Sudoku grid, or a puzzle typed from a booklet. Or drop a file here.",
  });
  const submit = () => {
    if (!text.value.trim()) return onFault("Paste or type a puzzle first, or pick one below.");
    onFault("");
    return open(new Blob([text.value]), "the text", genre.value, onFault);
  };
  text.addEventListener("keydown", (event) => {
    const isOneLine = !text.value.includes("\n") && text.value.length > 40;
    if (event.key !== "Enter" || event.shiftKey || !(isOneLine || event.ctrlKey || event.metaKey))
      return;
    event.preventDefault();
    submit();
  });
  const file = h("input", { type: "file", hidden: true });
  file.onchange = () =>
    file.files?.[0] && open(file.files[0], file.files[0].name, genre.value, onFault);
  const form = h(
    "section",
    { class: "intake", "aria-label": "Open a puzzle" },
    text,
    fault,
    h(
      "div",
      { class: "row" },
      button("Open", submit, { class: "primary" }),
      genre,
      button("Choose a file", () => file.click()),
      file,
    ),
  );
  const pitch = h(
    "div",
    {},
    h("h1", {}, "Stuck on a logic puzzle?"),
    h(
      "p",
      { class: "lead" },
      "Solve it here by hand. Ask for a nudge, and see the next step explained on your own board.",
    ),
    h(
      "p",
      { class: "chips" },
      h("a", { class: "button", href: addressOf({ enter: "" }) }, "Enter clues on a board"),
      h("a", { class: "button", href: addressOf({ new: "" }) }, "Make a new puzzle"),
    ),
  );
  const shelves = grouped(start.genres, (it) => it.group).flatMap(([group, genres]) => [
    h("h2", {}, group),
    h("ul", { class: "gallery deduce" }, ...genres.map(card)),
  ]);
  showScreen("", "page", [
    h("div", { class: "hero" }, pitch, form),
    ...(await recent()),
    ...shelves,
  ]);
  return true;
}

/** @param {Genre} genre */
function card({ id, name, picture }) {
  const link = (/** @type {string} */ text, /** @type {string} */ part) =>
    h("a", { href: addressOf({ [part]: id }), "aria-label": `${text}: ${name}` }, text);
  const href = addressOf({ [picture ? "example" : "new"]: id });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "front", href },
      h("span", { class: "picture", markup: picture }),
      h("b", {}, name),
    ),
    h(
      "span",
      { class: "links" },
      link("New", "new"),
      link("Enter", "enter"),
      link("Learn", "course"),
    ),
  );
}

async function recent() {
  const draft = recall(DRAFT);
  const games = savedGames().filter((game) => game.marks.length);
  const cards = [...games, ...(draft ? [draft] : [])]
    .sort((a, b) => b.at - a.at)
    .map(async ({ puzzle, draft, title, solved, at }) => {
      const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const href = addressOf(draft ? { edit: await pack(draft) } : { puzzle: await pack(puzzle) });
      const state = draft ? "Being entered" : solved ? "✓ Solved" : "In progress";
      return h("li", {}, h("a", { href }, title), h("p", {}, `${state} · ${when}`));
    });
  const items = await Promise.all(cards);
  const list = (/** @type {HTMLElement[]} */ some) => h("ul", { class: "cards" }, ...some);
  const older = h("details", {}, h("summary", {}, "Older ones"), list(items.slice(RECENT)));
  return items.length
    ? [h("h2", {}, "Carry on"), list(items.slice(0, RECENT)), items.length > RECENT && older]
    : [];
}

/**
 * The form for a new puzzle, or for an empty board.
 * @param {string} wanted a genre's id, or several with `+` between
 * @param {boolean} isOrder
 */
export function showForm(wanted, isOrder) {
  const [id, ...also] = wanted.split("+");
  const genre = start.genres.find((it) => it.id === id) ?? start.genres[0];
  const list = genreList(genre.id);
  list.onchange = () => {
    history.replaceState(null, "", addressOf({ [isOrder ? "new" : "enter"]: list.value }));
    showForm(list.value, isOrder);
    one(document, "main select").focus();
  };
  const sizes = (genre.sides.length ? genre.sides.map((n) => [n, n]) : [genre.size]).map((it) =>
    h("option", { value: it, selected: `${it}` === `${genre.size}` }, it.join(" × ")),
  );
  const size = h("select", {}, ...sizes);
  const sides = genre.size.map((value) => h("input", { type: "number", min: 1, max: 50, value }));
  const tiers = Object.entries(start.tiers).slice(0, 4);
  const tier = h(
    "select",
    {},
    ...tiers.map(([n, name]) =>
      h("option", { value: n, selected: n === "2" }, `Tier ${n}: ${name}`),
    ),
  );
  const extras = start.genres.filter(
    (it) => it.combines && it.family === genre.family && it !== genre,
  );
  const ticks = extras.map((it) =>
    h("input", { type: "checkbox", value: it.id, checked: also.includes(it.id) }),
  );
  const fault = h("p", { class: "fault", role: "alert" });
  const onFault = (/** @type {string} */ sentence) => fault.replaceChildren(sentence);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    onFault("");
    const kind = [genre.id, ...ticks.filter((it) => it.checked).map((it) => it.value)].join("+");
    if (isOrder) {
      const order = {
        genre: kind,
        size: size.value.split(",").map(Number),
        tier: Number(tier.value),
      };
      /** @type {Table | undefined} */
      const table = await work("Setting a puzzle", { do: "order", ...order }, onFault);
      if (table) play(tables.set(keyOf(table.puzzle), table) && table.puzzle);
    } else {
      const request = { do: "blank", kind, size: sides.map((it) => it.value) };
      /** @type {Editing | undefined} */
      const blank = await work("Ruling the board", request, onFault);
      if (blank) location.assign(addressOf({ edit: await pack(blank.draft) }));
    }
  };
  const fields = isOrder
    ? [labelled("Size", size), labelled("Hardest step", tier)]
    : [labelled("Rows", sides[0]), labelled("Columns", sides[1])];
  const more = h("div", { class: "ticks" }, ...ticks.map((it, n) => labelled(extras[n].rule, it)));
  const form = h(
    "form",
    { class: "order", onsubmit },
    h("span", { class: "picture deduce", markup: genre.picture }),
    labelled("Genre", list),
    h("div", { class: "row" }, ...fields),
    extras.length > 0 &&
      h("details", { open: also.length > 0 }, h("summary", {}, "More rules"), more),
    fault,
    h("button", { class: "primary" }, isOrder ? "Make it" : "Start entering"),
  );
  showScreen(isOrder ? "A new puzzle" : "Enter a puzzle", "page", [form]);
  return true;
}
