// Inline in <head>: a worker started any later would wait behind the drawing of the page.
/* exported startWorker, firstWorker */

/**
 * `heard` holds the worker's events until `python.js` arrives to take them.
 * @param {boolean} fresh Whether to go past the browser's own cache.
 */
function startWorker(fresh) {
  if (!globalThis.Worker || !globalThis.WebAssembly) return null;
  const worker = new Worker(workerAddress, { type: "module" });
  /** @type {Event[]} */
  const heard = [];
  worker.onmessage = worker.onerror = (/** @type {Event} */ event) => heard.push(event);
  const root = new URL("../../../", workerAddress);
  const { runtime, lock, offline } = JSON.parse(settingsTag?.textContent ?? "");
  const cacheName = offline ? `tenfoot:${root.pathname}` : null;
  worker.postMessage({ runtime, lock, fresh, cacheName, root: root.href });
  return { worker, heard };
}

const settingsTag = document.getElementById("settings");
const workerAddress = new URL(settingsTag?.dataset.worker ?? "", location.href);
const firstWorker = startWorker(false);
