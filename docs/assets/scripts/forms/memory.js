// Remembers a calculator's inputs between visits. This is a convenience, so it fails quietly.
import { siteName } from "../runtime/settings.js";

const VERSION = 1;

/** @param {string} id */
const keyFor = (id) => `${siteName}:inputs:${id}`;

/** @param {string} id */
function stored(id) {
  try {
    return JSON.parse(localStorage.getItem(keyFor(id)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} id
 * @returns {Record<string, string>}
 */
export function recall(id) {
  const saved = stored(id);
  const entries = saved?.version === VERSION ? Object.entries(saved.inputs ?? {}) : [];
  return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
}

/**
 * @param {string} id
 * @param {Record<string, string>} inputs
 */
export function remember(id, inputs) {
  if (stored(id)?.version > VERSION) return; // A later release's, and not ours to overwrite.
  try {
    localStorage.setItem(keyFor(id), JSON.stringify({ version: VERSION, inputs }));
  } catch {
    // Full or blocked: the calculator works without it.
  }
}
