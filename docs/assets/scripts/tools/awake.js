// Keeps the screen on while a box is ticked.

const IN_HOME_SCREEN_APP = "A Home Screen app cannot keep the screen on before iOS 18.4. Lengthen Auto-Lock in Settings.";
const isHomeScreenApp = () => "standalone" in navigator && Boolean(navigator.standalone);

/** There the lock may be granted, and then do nothing. */
function isOldHomeScreenApp() {
  const [, major, minor] = navigator.userAgent.match(/Version\/(\d+)\.(\d+)/) ?? navigator.userAgent.match(/ OS (\d+)_(\d+)/) ?? [];
  return isHomeScreenApp() && Number(major) * 100 + Number(minor) < 1804;
}

function whyNot() {
  if (isOldHomeScreenApp()) return IN_HOME_SCREEN_APP;
  if (!isSecureContext) return "Keeping the screen on needs https.";
  if (!navigator.wakeLock) return "This browser cannot keep the screen on.";
  return "The browser refused to keep the screen on. A battery saver may be the cause.";
}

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
    lock = isOldHomeScreenApp() ? undefined : await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (lock) return;
    box.checked = false;
    say(whyNot());
  }
  box.addEventListener("change", apply);
  // The browser lets go whenever the tab is hidden.
  document.addEventListener("visibilitychange", apply, { signal });
  signal.addEventListener("abort", apply);
}
