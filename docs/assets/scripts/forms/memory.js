// Remembers a calculator's inputs between visits. This is a convenience, so it fails quietly.
import { siteName } from "../runtime/settings.js";

const VERSION = 1;

/** Python's digest of the saved characters, which spares calculators loading the tools. */
export const CHARACTERS = "characters";

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`${siteName}:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {object | null} value Null forgets it.
 */
export function store(name, value) {
  try {
    if (value) localStorage.setItem(`${siteName}:${name}`, JSON.stringify(value));
    else localStorage.removeItem(`${siteName}:${name}`);
  } catch {
    // Full or blocked: the calculators work without it.
  }
}

/**
 * @param {string} id
 * @returns {Record<string, string>}
 */
export function recall(id) {
  const saved = stored(`inputs:${id}`);
  const entries = saved?.version === VERSION ? Object.entries(saved.inputs ?? {}) : [];
  return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
}

/**
 * @param {string} id
 * @param {Record<string, string>} inputs
 */
export function remember(id, inputs) {
  if (stored(`inputs:${id}`)?.version > VERSION) return; // A later release's: not ours to overwrite.
  store(`inputs:${id}`, { version: VERSION, inputs });
}
