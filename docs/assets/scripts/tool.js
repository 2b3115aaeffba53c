// Runs the round tracker or the roster: sends each action to Python with what is saved,
// saves what comes back, and draws it.
import { keepAwake } from "./awake.js";
import { all, blame, helpTyping, read, write } from "./fields.js";
import { base64, offerDownload } from "./files.js";
import morphdom from "./morphdom.js";
import { ask, watchFailure } from "./python.js";
import { inTurn, KEY, readSlots, storageTrouble, writeSlot } from "./saved.js";

/**
 * @typedef {Record<string, unknown>} Action
 * @typedef {object} Reply
 * @property {Record<string, string>} parts HTML, escaped by Python.
 * @property {number} slot
 * @property {string | null} save
 * @property {string} refusal
 * @property {string} spoken
 * @property {string} side The side that the next name most likely joins.
 * @property {{name: string, text: string} | null} download
 */

/**
 * Changes only what differs, so that focus, open folds and half-typed text survive.
 * @param {HTMLElement} part
 * @param {string} html
 * @param {Set<Element>} typing
 */
function redraw(part, html, typing) {
  const next = /** @type {HTMLElement} */ (part.cloneNode());
  next.innerHTML = html;
  morphdom(part, next, {
    onBeforeElUpdated(from, to) {
      // What a control holds is not in its markup, so only the rest can be passed over.
      const holdsText = from.matches("input, select") || from.querySelector("input, select");
      if (!holdsText && from.isEqualNode(to)) return false;
      if (from instanceof HTMLDetailsElement) to.toggleAttribute("open", from.open);
      return !(typing.has(from) && from.getAttribute("name") === to.getAttribute("name"));
    },
  });
}

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function mountTool(box, signal) {
  const [adder] = all(box, "form");
  const [name] = /** @type {HTMLInputElement[]} */ (all(adder, "[name=name]"));
  const [sides] = all(adder, "[data-field=side]");
  const [refusal] = all(box, "[data-refusal]");
  const [notice] = all(box, "[data-notice]");
  const [spoken] = all(box, "[data-spoken]");
  /**
   * Boxes that hold text which Python has not accepted.
   * @type {Set<Element>}
   */
  const typing = new Set();
  let queue = Promise.resolve();
  let queued = 0;
  let opened = "";
  let sideChosen = false;
  let drawn = false;
  /** @type {{typed: HTMLInputElement, message: string} | null} */
  let refused = null;

  /**
   * @param {Action | null} action
   * @returns {Promise<Reply>}
   */
  async function exchange(action) {
    for (;;) {
      const slots = readSlots();
      const reply = await ask({ tool: box.dataset.tool, slots, action, opened }, "tools");
      // If another tab saved meanwhile, do it again on top of that.
      const now = readSlots();
      if (now.length !== slots.length || now.some((text, at) => text !== slots[at])) continue;
      if (reply.save !== null) writeSlot(reply.slot, reply.save);
      return reply;
    }
  }

  /**
   * @param {Reply} reply
   * @param {Action | null} action
   * @param {Element | null} [field] Where the action's text was typed.
   */
  function draw(reply, action, field) {
    const typed = field?.querySelector("input");
    if (action) {
      // A tap on Next is how many a box is left, so a refusal outlasts the actions that follow it.
      if (typed && reply.refusal && typed !== name) refused = { typed, message: reply.refusal };
      for (const each of typing) if (each !== document.activeElement) typing.delete(each);
      if (typed && typed.value === action.value) typing.delete(typed);
      if (refused) typing.add(refused.typed);
    }
    for (const part of all(box, "[data-part]")) {
      redraw(part, reply.parts[part.dataset.part ?? ""], typing);
    }
    if (action || refused) {
      blame(box, reply.refusal ? field : refused?.typed.parentElement, refusal.id);
      refusal.textContent = reply.refusal || (refused?.message ?? "");
    }
    if (!refused?.typed.isConnected) refused = null;
    notice.textContent = storageTrouble();
    if (action && spoken.textContent !== reply.spoken) spoken.textContent = reply.spoken;
    if (sides && reply.side && (action || (!sideChosen && !drawn))) write(sides, reply.side);
    drawn = true;
    if (reply.download) offerDownload(reply.download.name, reply.download.text);
    if (action?.scroll && !reply.refusal) box.scrollIntoView();
  }

  /**
   * Actions run in order, and none is dropped for coming early or fast.
   * @param {Action | null} action Null only draws.
   * @param {Element | null} [field]
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  function act(action, field) {
    if (box.dataset.state === "error") return Promise.resolve(false);
    let done = false;
    const task = async () => {
      const reply = await exchange(action);
      draw(reply, action, field);
      done = !reply.refusal;
    };
    box.dataset.state = "loading";
    queued += 1;
    queue = queue
      .then(() => (action ? inTurn(task) : task()))
      .catch(console.error) // `watchFailure` shows the cause.
      .then(() => {
        if (!--queued && box.dataset.state === "loading") box.dataset.state = "ready";
      });
    return queue.then(() => done);
  }

  /** @param {Element} element */
  const actionOf = (element) => JSON.parse(element.getAttribute("data-action") ?? "");

  adder.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = name.value;
    const side = sides ? { side: read(sides), chosen: sideChosen } : {};
    name.value = "";
    name.focus();
    const added = await act({ ...actionOf(adder), name: text, ...side }, name.parentElement);
    if (!added && !name.value) name.value = text;
  });

  box.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.dataset.action) act(actionOf(button));
    else if (button?.dataset.opens) {
      opened = opened === button.dataset.opens ? "" : button.dataset.opens;
      act(null);
    } else if (button?.dataset.slot) {
      offerDownload("tenfoot-kept.json", readSlots()[Number(button.dataset.slot)]);
    }
  });

  box.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.type === "text") typing.add(control);
    if (control === refused?.typed) refused = null;
    if (sides?.contains(control)) sideChosen = true;
  });

  box.addEventListener("change", async ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    const holder = control.closest("[data-action]");
    const field = control.closest("[data-field]");
    if (!holder || holder === adder) return;
    const file = control.files?.[0];
    if (file) {
      const content = file.size > Number(control.dataset.limit) ? "" : await base64(file);
      control.value = "";
      act({ ...actionOf(holder), size: file.size, content });
    } else if (field) {
      act({ field: field.getAttribute("data-field"), ...actionOf(holder), value: read(field) }, field);
    }
  });

  helpTyping(box);
  for (const tick of all(box, "[data-awake]")) {
    keepAwake(/** @type {HTMLInputElement} */ (tick), (text) => (refusal.textContent = text), signal);
  }
  addEventListener("storage", ({ key }) => (key ?? KEY).startsWith(KEY) && act(null), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && act(null), { signal });
  watchFailure(box, () => act(null), signal);
  act(null);
  if ("submitted" in adder.dataset) adder.dispatchEvent(new Event("submit"));
}
