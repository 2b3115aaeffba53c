// Fetches a runtime file and proves that it is the right one. Runs in the worker.

/**
 * @typedef {import("./settings.js").RuntimeFile} RuntimeFile
 * @typedef {{root: string, cacheName: string | null, fresh: boolean}} Source
 */

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };
const { fetch } = globalThis;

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
  const wrong = new Error("A file came cut short or changed. Does this network want a login?");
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
  if (size < file.size || !(await matchesHash(bytes, file))) throw wrong;
  return bytes;
}

/**
 * A good file goes straight into the offline cache, so that it never comes down twice.
 * `stored` settles once it is there, or cannot be.
 * @param {RuntimeFile} file
 * @param {Source} source
 * @param {(bytes: number) => void} arrived
 */
export async function download(file, { root, cacheName, fresh }, arrived) {
  const url = new URL(file.path, root).href;
  const cache = cacheName ? await globalThis.caches?.open(cacheName).catch(() => null) : null;
  const held = await cache?.match(url).catch(() => null);
  const response =
    held ??
    (await fetch(url, { cache: fresh ? "reload" : "default" }).catch(() => {
      throw new Error("There is no signal, and the site is not yet saved on this device.");
    }));
  const bytes = await readChecked(response, file, arrived).catch(async (error) => {
    if (held) await cache?.delete(url);
    throw error;
  });
  const headers = { "Content-Type": TYPES[url.split(".").pop() ?? ""] ?? "application/gzip" };
  const stored = held ? null : cache?.put(url, new Response(bytes, { headers })).catch(() => null);
  return { bytes, stored };
}
