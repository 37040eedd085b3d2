// Asks Python: on the server that sent this page, or on Pyodide in a worker.
import { capitalised, complain } from "./dom.js";

/** @typedef {{text: string, share?: number}} Progress */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */
/** @typedef {{do: string} & Record<string, unknown>} Request */

// In milliseconds. Work that is over sooner shows no progress, and is not worth a restart to stop.
const QUICK = 300;
const GRACE = 2000;

/** @type {Start} */
export const start = await (await fetch("start.json", { cache: "no-cache" })).json();

/**
 * @param {string} body
 * @param {Watch} watch
 * @returns {Promise<string>}
 */
async function askServer(body, { signal, onProgress }) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("ask", { method: "POST", headers, body, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      text += part.value;
      for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n")) {
        if (!text.startsWith('{"progress"')) return text;
        onProgress?.(JSON.parse(text.slice(0, end)).progress);
        text = text.slice(end + 1);
      }
    }
  } catch {
    signal?.throwIfAborted();
  }
  throw new Error("the app's server has stopped. Your marks are saved: run “deduce app” again");
}

/** @type {{worker: Worker, loaded: Promise<void>, isLoaded: boolean} | undefined} */
let running;

function startWorker() {
  const worker = new Worker("worker.js", { type: "module" });
  const urls = [start.pyodide, `engine.zip?${start.build}`];
  worker.postMessage(urls.map((url) => new URL(`${url}`, location.href).href));
  const loaded = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data === "loaded" ? resolve(undefined) : reject(data));
    worker.onerror = reject;
  }).then(
    () => {
      own.isLoaded = true;
    },
    () => {
      worker.terminate();
      running = undefined;
      throw new Error("the engine could not be loaded. Check your connection, and try again");
    },
  );
  const own = { worker, loaded, isLoaded: false };
  loaded.catch(() => {}); // It is reported to whoever asks.
  return own;
}

/**
 * A busy worker hears nothing, so the only way to stop it is to replace it.
 * @param {string} body
 * @param {Watch} watch
 * @returns {Promise<string>}
 */
async function askWorker(body, { signal, onProgress }) {
  running ??= startWorker();
  const { worker, loaded } = running;
  await loaded;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let isOver = false;
    const restart = (/** @type {unknown} */ reason) => {
      if (isOver) return;
      isOver = true;
      worker.terminate();
      running = startWorker();
      reject(reason);
    };
    signal?.addEventListener("abort", () => setTimeout(restart, GRACE, signal.reason));
    worker.onerror = () => restart(new Error("the engine gave out, and has been started again"));
    worker.onmessage = ({ data }) => {
      isOver = !data.startsWith('{"progress"');
      if (isOver) resolve(data);
      else onProgress?.(JSON.parse(data).progress);
    };
    worker.postMessage(body);
  });
}

if (start.pyodide) running = startWorker();
let queue = Promise.resolve("");

/**
 * Python's answer. Requests take their turns, and a fault is thrown as a plain sentence.
 * @param {Request} request
 * @param {Watch} watch
 * @returns {Promise<any>}
 */
export async function ask(request, watch = {}) {
  const ready = `ready/${request.do}-${request.genre}.json`;
  let reply;
  if (start.ready?.includes(ready)) reply = (await fetch(`${ready}?${start.build}`)).text();
  else {
    reply = queue.then(() => {
      watch.signal?.throwIfAborted();
      return (start.pyodide ? askWorker : askServer)(JSON.stringify(request), watch);
    });
    queue = reply.catch(() => "");
  }
  const { result, error } = JSON.parse(await reply);
  watch.signal?.throwIfAborted();
  if (error) throw new Error(error);
  return result;
}

/** @param {unknown} error */
export function sentenceOf(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return `${capitalised(text)}${/[.?]$/.test(text) ? "" : "."}`;
}

let job = new AbortController();

/** Stop what `work` is doing. */
export function cancel() {
  job.abort();
  one(document, ".working").hidden = true;
}

/**
 * Ask for something that a person is waiting for, in place of whatever they asked before.
 * @param {string} label
 * @param {Request} request
 * @param {(sentence: string) => void} onFault
 * @returns {Promise<any>} undefined if it failed or was cancelled
 */
export async function work(label, request, onFault = complain) {
  cancel();
  complain();
  job = new AbortController();
  const { signal } = job;
  const notice = one(document, ".working");
  const onProgress = (/** @type {Progress} */ { text, share }) => {
    if (signal.aborted) return;
    one(notice, "span").textContent = `${capitalised(text)}…`;
    if (!share) one(notice, "progress").removeAttribute("value");
    else one(notice, "progress").setAttribute("value", `${share}`);
  };
  const isLoading = running && !running.isLoaded;
  onProgress({ text: isLoading ? "Loading the engine" : label });
  if (isLoading) running?.loaded.then(() => onProgress({ text: label }), Boolean);
  const timer = setTimeout(() => signal.aborted || notice.removeAttribute("hidden"), QUICK);
  try {
    return await ask(request, { signal, onProgress });
  } catch (error) {
    if (!signal.aborted) onFault(sentenceOf(error));
  } finally {
    clearTimeout(timer);
    if (!signal.aborted) notice.hidden = true;
  }
}
