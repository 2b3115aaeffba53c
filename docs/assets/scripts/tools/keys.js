// Short cuts for typing.
import { all } from "../forms/fields.js";

/** @param {HTMLElement} box */
export function toDamageBox(box) {
  /** @type {HTMLElement | null} */ (box.querySelector(".quick input"))?.focus();
}

/**
 * With a row open, a number goes to its damage. Enter goes on to the next box of a set.
 * @param {HTMLElement} box
 */
export function helpKeys(box) {
  box.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("button") && /^[\d+-]$/.test(event.key)) toDamageBox(box);
    const set = event.key === "Enter" && target.matches("input") && target.closest(".step, .boxes");
    const boxes = set ? all(set, "input") : [];
    boxes[boxes.indexOf(target) + 1]?.focus();
  });
}
