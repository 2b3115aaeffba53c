// Fetches a runtime file and proves that it is the right one. Runs in the worker.

/**
 * @typedef {import("./settings.js").RuntimeFile} RuntimeFile
 * @typedef {{root: string, cacheName: string | null, fresh: boolean}} Source
 */

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };
const { fetch } = globalThis;
const wrong = new Error("A file came cut short or changed. Does this network want a login?");

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {RuntimeFile} file
 */
async function matchesHash(bytes, file) {
  if (!crypto.subtle) return true; // On plain http the size has to do, and nothing is cached.
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

/**
 * @param {Response} response
 * @param {RuntimeFile} file
 * @param {(bytes: number) => void} arrived
 */
async function readChecked(response, file, arrived) {
  if (!response.ok || !response.body) {
    throw new Error(`The host could not give one of its files (${response.status}).`);
  }
  const bytes = new Uint8Array(file.size);
  const reader = response.body.getReader();
  let size = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(wrong));
    if (done) break;
    if (size + value.length > file.size) throw wrong;
    bytes.set(value, size);
    size += value.length;
    arrived(value.length);
  }
  if (size < file.size) throw wrong;
  return bytes;
}

/** @param {Source} source */
const openCache = async ({ cacheName }) => (cacheName ? caches.open(cacheName) : undefined);

/**
 * The size is checked at once. `keep` checks the hash, which is slower, and puts the file in the
 * offline cache so that it never comes down twice.
 * @param {RuntimeFile} file
 * @param {Source} source
 * @param {(bytes: number) => void} arrived
 */
export async function download(file, source, arrived) {
  const url = new URL(file.path, source.root).href;
  const response = await fetch(url, { cache: source.fresh ? "reload" : "default" }).catch(() => {
    throw new Error("There is no signal, and the site is not yet saved on this device.");
  });
  const bytes = await readChecked(response, file, arrived).catch(async (error) => {
    // In case the bad copy was the cached one.
    await openCache(source).then((cache) => cache?.delete(url)).catch(() => {});
    throw error;
  });
  async function keep() {
    // Storage may be full or blocked; `offline.js` finds that out for itself, and says so.
    const cache = await openCache(source).catch(() => undefined);
    if (await cache?.match(url).catch(() => undefined)) return;
    if (!(await matchesHash(bytes, file))) throw wrong;
    const headers = { "Content-Type": TYPES[url.split(".").pop() ?? ""] ?? "application/gzip" };
    await cache?.put(url, new Response(bytes, { headers })).catch(() => {});
  }
  return { bytes, keep };
}
