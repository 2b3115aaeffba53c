// Inline: says when the page's own scripts or styles did not come, and reloads it once they can.
/* exported mainArrived */
/* global retrySoon, retryNow, onRetry, workerAddress */
const SCRIPTS_PATIENCE_MS = 20_000;
const lateScripts = new Set();
let isBroken = false;
// A page that reloading did not mend is not reloaded again, unless the link is seen to be the cause.
let mayReload = !performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");

/** @returns The boxes that now say so. */
function sayScriptsFailed() {
  const boxes = document.querySelectorAll("[data-state=static]");
  for (const box of boxes) {
    box.setAttribute("data-state", "error");
    for (const cause of box.querySelectorAll("[data-cause]")) {
      cause.textContent = "The scripts did not load: no signal, or the host sent the wrong type.";
    }
    box.querySelector("[data-do=retry]")?.addEventListener("click", () => retryNow(true));
  }
  retrySoon();
  return boxes;
}

function scriptsFailed() {
  isBroken = true;
  sayScriptsFailed();
}

/** @returns What to call when they arrive. A hang gives no error, and may yet end well. */
function expectScripts() {
  /** @type {Iterable<Element>} */
  let told = [];
  const timer = setTimeout(() => {
    lateScripts.add(timer);
    told = sayScriptsFailed();
  }, SCRIPTS_PATIENCE_MS);
  return () => {
    clearTimeout(timer);
    if (lateScripts.delete(timer)) for (const box of told) box.setAttribute("data-state", "static");
  };
}

/**
 * It also replaces any bad copy in the browser's cache.
 * @param {string} address
 */
async function fetchAfresh(address) {
  const response = await fetch(address, { cache: "reload", signal: AbortSignal.timeout?.(SCRIPTS_PATIENCE_MS) });
  const { type } = await response.blob();
  if (!response.ok || !/script|css/.test(type)) throw new Error(address);
}

onRetry(async (isAsked) => {
  if (!isBroken && !lateScripts.size) return;
  const named = [...document.querySelectorAll("link"), ...document.scripts].map((tag) => ("src" in tag ? tag.src : tag.href));
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
  const ours = [...new Set([...named, ...fetched])].filter((name) => name.startsWith(new URL("../..", workerAddress).href));
  try {
    await Promise.all(ours.filter((name) => /\.(js|css)$/.test(name)).map(fetchAfresh));
    if ((isBroken || lateScripts.size) && (mayReload || isAsked)) location.reload();
  } catch {
    mayReload = true;
    retrySoon();
  }
});

addEventListener("error", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.matches("script[type=module]")) scriptsFailed();
  else if (target.matches("script[src], [rel=stylesheet]")) {
    isBroken = true; // The calculators work without these.
    retrySoon();
  }
}, { capture: true });

const mainArrived = expectScripts();
