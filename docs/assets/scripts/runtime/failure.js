// Shows a calculator or tool why it has no answer, and starts it again once it may have one.
/* global retryNow, onRetry */
import { events, QuestionError, state } from "./python.js";

/** Those that wait for the player, since the same question would fail the same way. */
const atFault = new WeakSet();

/**
 * @param {HTMLElement} box
 * @param {unknown} error
 */
export function showFailure(box, error) {
  if (error instanceof QuestionError) atFault.add(box);
  else atFault.delete(box);
  box.dataset.state = "error";
  const cause = error instanceof Error ? error.message : String(error);
  for (const line of box.querySelectorAll("[data-cause]")) if (line.textContent !== cause) line.textContent = cause;
}

/**
 * @param {HTMLElement} box
 * @param {() => void} resume
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function watchFailure(box, resume, signal) {
  let wasDown = false;
  /** @param {boolean} isAsked */
  function tryAgain(isAsked) {
    if (state.cause || box.dataset.state !== "error" || (atFault.has(box) && !isAsked)) return;
    box.dataset.state = "loading";
    resume();
  }
  function follow() {
    if (state.cause) showFailure(box, state.cause);
    else if (wasDown) tryAgain(false);
    wasDown = Boolean(state.cause);
  }
  events.addEventListener("change", follow, { signal });
  onRetry(tryAgain, signal);
  box.querySelector("[data-do=retry]")?.addEventListener("click", () => retryNow(true));
  follow();
}

/**
 * Waits until a question that failed is worth asking again, which is never once the page is left.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function nextChance(signal) {
  return new Promise((resolve) => {
    const look = () => state.cause || resolve();
    events.addEventListener("change", look, { signal });
    onRetry(look, signal);
  });
}
