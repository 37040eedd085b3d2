// What outlasts the page: games in the browser's storage, and addresses. Both carry a version.
import { complain } from "./dom.js";

export const VERSION = 1;
export const DRAFT = "deduce.draft";
const GAME = "deduce.game.";
const MOST_UNPACKED = 2_000_000;
let hasWarned = false;

/** The address at which a puzzle was last left. */
export const visited = { puzzle: "" };

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(`${localStorage.getItem(key)}`);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  const value = stored(key);
  return value?.version === VERSION ? value : undefined;
}

/**
 * Whether it could be kept. What a later release has saved is left alone.
 * @param {string} key
 * @param {object} value
 */
export function keep(key, value) {
  try {
    if (stored(key)?.version > VERSION) return false;
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...value }));
    return true;
  } catch {
    return false;
  }
}

/** @param {Puzzle} puzzle */
export function keyOf(puzzle) {
  const sorted = Object.entries(puzzle).sort(([a], [b]) => (a < b ? -1 : 1));
  return GAME + JSON.stringify(sorted);
}

/** @param {Omit<SavedGame, "version" | "at">} game */
export function saveGame(game) {
  if (keep(keyOf(game.puzzle), { ...game, at: Date.now() }) || hasWarned) return;
  hasWarned = true;
  complain("This browser is not saving your marks. To keep them, share your position.");
}

/** @returns {SavedGame[]} the latest first */
export function savedGames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
    return keys.flatMap((key) => recall(key) ?? []).sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}

/**
 * A value as part of an address: the version, a dot, and its JSON deflated in URL-safe Base64.
 * @param {unknown} value
 */
export async function pack(value) {
  const stream = new Blob([JSON.stringify(value)]).stream();
  const packed = new Response(stream.pipeThrough(new CompressionStream("deflate")));
  const text = base64(await packed.arrayBuffer());
  return `${VERSION}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {unknown[]} items an address leaves out a list that has none */
export async function packSome(items) {
  return items.length ? pack(items) : undefined;
}

/**
 * What names a puzzle in an address. Whoever is sent it needs its warnings too.
 * @param {Puzzle} puzzle
 * @param {string[]} warnings
 * @returns {Promise<Record<string, string>>}
 */
export async function partsFor(puzzle, warnings) {
  const notes = await packSome(warnings);
  return { puzzle: await pack(puzzle), ...(notes && { notes }) };
}

/** @param {ArrayBuffer} bytes */
export function base64(bytes) {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} packed
 * @returns {Promise<any>}
 */
export async function unpack(packed) {
  const [version, text] = packed.split(".");
  if (Number(version) > VERSION) throw new Error("this address is from a later version of deduce");
  let json = "";
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      json += part.value;
      if (json.length > MOST_UNPACKED) break;
    }
    return JSON.parse(json);
  } catch {
    const cause = json.length > MOST_UNPACKED ? "holds too much" : "is damaged; copy all of it";
    throw new Error(`this address ${cause}`);
  }
}

/** @param {Record<string, string | number | undefined>} parts */
export function addressOf(parts) {
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}
