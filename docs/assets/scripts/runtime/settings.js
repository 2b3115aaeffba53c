// What the build tells the scripts.

/**
 * @typedef {{path: string, size: number, sha256: string}} RuntimeFile
 * @typedef {object} Settings
 * @property {Record<string, RuntimeFile>} runtime
 * @property {import("pyodide").Lockfile} lock
 * @property {boolean} offline False under `serve`, where a cache would hide edits.
 * @property {string} release
 */

/** @type {Settings} */
export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");

// Found from this file's address, so that any host, port and subpath will do.
export const root = new URL("../../../", import.meta.url);

// Every project of one GitHub user shares an origin, so caches and keys are named by path.
export const siteName = `tenfoot:${root.pathname}`;
