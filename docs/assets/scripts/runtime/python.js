// The page's side of the one Python worker. `tenfoot/theme/start.js` starts it.
/* global firstWorker, startWorker */
import { root } from "./settings.js";

// Seconds of silence before giving up. A slow download is not silent, so it is never cut off.
const PATIENCE = { downloading: 15, starting: 45, running: 10 };

/** Fires "change" whenever `state` does. */
export const events = new EventTarget();
export const state = {
  /** @type {keyof typeof PATIENCE | "failed"} */
  phase: "downloading",
  progress: 0,
  cause: "",
};

/** @type {Map<number, {resolve: (text: string) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
/** @type {Worker | undefined} */
let worker;
let lastId = 0;
let silence = 0;

/** @param {Partial<typeof state>} change */
function update(change) {
  Object.assign(state, change);
  events.dispatchEvent(new Event("change"));
}

/** @param {string} cause */
function fail(cause) {
  if (state.phase === "failed") return;
  worker?.terminate();
  for (const { reject } of waiting.values()) reject(new Error(cause));
  waiting.clear();
  const what = state.phase === "running" ? "Python stopped." : "Python could not start.";
  update({ phase: "failed", cause: `${what} ${cause}` });
}

/** @param {any} data */
function receive(data) {
  silence = 0;
  if ("failure" in data) fail(data.failure);
  else if (data.started) update({ phase: "running" });
  else if (data.id) {
    waiting.get(data.id)?.resolve(data.text);
    waiting.delete(data.id);
  } else if (state.phase === "downloading") {
    update({ progress: data.progress, phase: data.progress < 1 ? "downloading" : "starting" });
  }
}

/** @param {Event} event */
function hear(event) {
  if (event.target !== worker || state.phase === "failed") return;
  if (event instanceof MessageEvent) receive(event.data);
  else fail("Its worker crashed or could not be loaded.");
}

/** @param {ReturnType<typeof startWorker>} started */
function adopt(started) {
  silence = 0;
  Object.assign(state, { phase: "downloading", progress: 0, cause: "" });
  worker = started?.worker;
  if (!globalThis.WebAssembly) return fail("This browser has WebAssembly turned off, or lacks it.");
  if (!started || !globalThis.DecompressionStream) return fail("This browser is too old.");
  started.worker.onmessage = started.worker.onerror = hear;
  update({}); // Only now, since a listener may ask its question at once.
  started.heard.forEach(hear);
}

export async function retry() {
  if (state.phase !== "failed") return;
  // A bad copy of the worker's own scripts could otherwise sit in the browser's cache.
  const signal = AbortSignal.timeout?.(2000);
  const scripts = ["worker.js", "download.js"].map((name) => new URL(name, import.meta.url));
  await Promise.allSettled(scripts.map((url) => fetch(url, { cache: "reload", signal })));
  if (state.phase === "failed") adopt(startWorker(true));
}

/**
 * Rejects if Python fails first.
 * @param {object} request
 * @param {string[]} archives More Python that this request needs.
 * @returns {Promise<any>}
 */
export async function ask(request, ...archives) {
  if (state.phase === "failed") throw new Error(state.cause);
  const id = ++lastId;
  const reply = new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  worker?.postMessage({ id, archives, text: JSON.stringify({ ...request, root: root.href }) });
  return JSON.parse(await reply);
}

/**
 * Keeps a calculator or tool in step with failures: it shows the cause, and `resume`s on Retry.
 * @param {HTMLElement} box
 * @param {() => void} resume
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function watchFailure(box, resume, signal) {
  function show() {
    if (state.phase === "failed") {
      box.dataset.state = "error";
      for (const line of box.querySelectorAll("[data-cause]")) line.textContent = state.cause;
    } else if (box.dataset.state === "error") {
      box.dataset.state = "loading";
      resume();
    }
  }
  events.addEventListener("change", show, { signal });
  box.querySelector("[data-do=retry]")?.addEventListener("click", retry);
  show();
}

// Counts ticks rather than reading a clock, so that time asleep in a pocket is not silence.
setInterval(() => {
  if (state.phase === "failed" || (state.phase === "running" && !waiting.size)) silence = 0;
  else if (++silence > PATIENCE[state.phase]) {
    fail(state.phase === "downloading" ? "The download stalled." : "It is not answering.");
  }
}, 1000);
addEventListener("online", retry);
adopt(firstWorker);
