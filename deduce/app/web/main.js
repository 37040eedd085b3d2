// Opens the screen that the address names.
import { closeDesk } from "./desk.js";
import { complain } from "./dom.js";
import { Editor } from "./editor.js";
import { cancel, sentenceOf, start, work } from "./engine.js";
import { open, showForm, showHome, tables } from "./home.js";
import { showCourse, showLesson } from "./learn.js";
import { Play } from "./play.js";
import { addressOf, keep, keyOf, pack, partsFor, recall, unpack, visited } from "./store.js";

const LAST_TABLE = "deduce.table"; // so that a reloaded site need not wait for its engine

/** @param {string | undefined} packed */
async function listIn(packed) {
  const items = packed && (await unpack(packed));
  return Array.isArray(items) ? items.map(String) : [];
}

/**
 * @param {Puzzle} puzzle
 * @returns {Promise<Table | undefined>}
 */
async function tableOf(puzzle) {
  const key = keyOf(puzzle);
  const last = start.build && recall(LAST_TABLE);
  const isLast = last && last.build === start.build && keyOf(last.table.puzzle) === key;
  return tables.get(key) ?? (isLast ? last.table : work("Opening", { do: "table", puzzle }));
}

/**
 * @param {Record<string, string>} parts
 * @param {Table | undefined} table
 */
async function showPuzzle({ marks, from, step, ...address }, table) {
  if (!table) return false;
  const [given, origin, notes] = await Promise.all([marks, from, address.notes].map(listIn));
  const earlier = recall(keyOf(table.puzzle))?.warnings ?? [];
  const warnings = [...new Set([...table.warnings, ...notes, ...earlier])];
  const play = new Play({ ...table, warnings }, address);
  tables.set(keyOf(table.puzzle), table);
  if (start.build) keep(LAST_TABLE, { build: start.build, table });
  if (marks) {
    history.replaceState(null, "", addressOf(address)); // A reload must not bring them back.
    play.receive(given);
  }
  if (step) play.adviser.walkthrough(origin, step);
  return true;
}

/** @param {Record<string, string>} parts whether they name a screen that could be shown */
async function show(parts) {
  const { example, puzzle, edit, lesson, genre, course, practice } = parts;
  if (example) return showPuzzle(parts, await work("Opening", { do: "example", genre: example }));
  if (puzzle) return showPuzzle(parts, await tableOf(await unpack(puzzle)));
  if (lesson)
    return showLesson({ technique: lesson, genre: genre ?? "", number: Number(practice) || 0 });
  if (course) return showCourse(course);
  if ("new" in parts || "enter" in parts) return showForm(parts.new ?? parts.enter, "new" in parts);
  if (edit) {
    const editing = await work("Opening", { do: "edit", draft: await unpack(edit), change: null });
    return Boolean(editing && new Editor(editing));
  }
  if (!start.first || "home" in parts) return showHome();
  const { marks, warnings, puzzle: first } = start.first;
  const isBegun = marks.length && !recall(keyOf(first));
  const named = {
    ...(await partsFor(first, warnings)),
    ...(isBegun && { marks: await pack(marks) }),
  };
  history.replaceState(null, "", addressOf(named));
  return showPuzzle(named, start.first);
}

async function route() {
  const { hash } = location;
  cancel();
  complain();
  closeDesk();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const parts = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const isShown = await show(parts).catch((error) => complain(sentenceOf(error)));
  if (!isShown && location.hash === hash) showHome();
}

if (start.first) tables.set(keyOf(start.first.puzzle), start.first);
one(document, ".working button").onclick = cancel;
one(document, ".problem button").onclick = () => complain();
addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  if (/^#(example|puzzle)=/.test(hash)) visited.puzzle = hash;
  route();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file, file.name);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  const isTyping = /** @type {Element} */ (event.target).closest?.("input, textarea");
  if (text && !isTyping) open(new Blob([text]), "the pasted text");
});
route();
