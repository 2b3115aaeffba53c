// Keeps the screen on while a box is ticked.

/**
 * @param {HTMLInputElement} box
 * @param {(message: string) => void} say
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function keepAwake(box, say, signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function apply() {
    await lock?.release();
    if (!box.checked || document.hidden || signal.aborted) return;
    try {
      lock = await navigator.wakeLock.request("screen");
    } catch {
      box.checked = false;
      say("This browser will not keep the screen on. That needs https, and no battery saver.");
    }
  }
  box.addEventListener("change", apply);
  // The browser lets go whenever the tab is hidden.
  document.addEventListener("visibilitychange", apply, { signal });
  signal.addEventListener("abort", apply);
}
