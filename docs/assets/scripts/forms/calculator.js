// Brings one calculator's form to life.
import { all, blame, helpTyping, isSet, read, tidy, usual, write } from "./fields.js";
import { CHARACTERS, recall, remember, stored } from "./memory.js";
import { ask, watchFailure } from "../runtime/python.js";
import { copy, linkedInputs, linkTo } from "./share.js";

/**
 * @typedef {object} Reply
 * @property {Record<string, string>} parts HTML, escaped by Python.
 * @property {string | null} field The input at fault.
 * @property {Record<string, string>} dice What Roll came up with.
 * @property {Record<string, string>} spelled Choices and flags as their controls spell them.
 */

const SETTLED_MS = 700;

/** Lights the table rows that the working on this page was read from. */
function lightRows() {
  const marks = new Set(all(document, "[data-lights]").map((line) => line.dataset.lights));
  for (const row of all(document, "tr[data-row]")) {
    if (marks.has(row.dataset.row)) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }
}

/**
 * @param {HTMLElement} form
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function mountCalculator(form, signal) {
  const id = form.dataset.calculator ?? "";
  const fields = new Map(all(form, "[data-field]").map((each) => [each.dataset.field ?? "", each]));
  const [lead] = all(form, "[data-part=lead]");
  const [notice] = all(form, "[data-notice]");
  const [spoken] = all(form, "[data-spoken]");
  /**
   * Text from a link that a control cannot hold, until Python respells or refuses it.
   * @type {Map<string, string>}
   */
  const unplaced = new Map();
  let asking = false;
  let stale = false;
  let rolls = 0;
  let used = false;
  let speech = 0;
  let fills = 0;
  let linkFollowed = "";

  /** @param {(field: HTMLElement) => boolean} [wanted] */
  function inputs(wanted = () => true) {
    const given = [...fields].filter(
      ([name, field]) => wanted(field) && (unplaced.has(name) || isSet(field)),
    );
    return Object.fromEntries(given.map(([name, field]) => [name, unplaced.get(name) ?? read(field)]));
  }

  /** @param {Record<string, string>} given What this leaves out goes back to its default. */
  function fill(given) {
    fills += 1;
    unplaced.clear();
    for (const [name, field] of fields) {
      const text = given[name] || usual(field);
      if (!write(field, text)) unplaced.set(name, text);
    }
    const strays = Object.keys(given).filter((name) => !fields.has(name));
    notice.textContent = strays.length ? `Not inputs here, so left out: ${strays.join(", ")}.` : "";
  }

  /** @param {Reply} reply */
  function show({ parts, field, spelled }) {
    for (const name of unplaced.keys()) {
      if (!(name in spelled)) continue;
      write(/** @type {HTMLElement} */ (fields.get(name)), spelled[name]);
      unplaced.delete(name);
    }
    for (const part of all(form, "[data-part]")) part.innerHTML = parts[part.dataset.part ?? ""];
    tidy(form);
    blame(form, fields.get(field ?? ""), lead.id);
    lightRows();
    form.dataset.state = "ready";
    if (used) {
      speech = setTimeout(() => (spoken.textContent = lead.children[0].textContent), SETTLED_MS);
    }
  }

  /** One question at a time, so that a late reply can never overwrite a newer one. */
  async function refresh() {
    stale = true;
    if (asking) return;
    asking = true;
    try {
      while ((stale || rolls) && !signal.aborted) {
        const roll = rolls > 0;
        const [sent, filled] = [inputs(), fills];
        rolls -= Number(roll);
        stale = false;
        /** @type {Reply} */
        const reply = await ask({ calculator: id, inputs: sent, roll });
        const now = inputs();
        for (const [name, field] of fields) {
          // A real die typed in the meantime wins over a rolled one, and so does Reset.
          const untouched = filled === fills && now[name] === sent[name];
          if (name in reply.dice && untouched) write(field, reply.dice[name]);
        }
        if (!stale && !rolls && !signal.aborted) show(reply);
      }
    } catch {
      rolls = 0; // `watchFailure` shows the cause.
    } finally {
      asking = false;
    }
  }

  function inputsChanged() {
    clearTimeout(speech);
    tidy(form);
    if (form.dataset.state === "error") return;
    form.dataset.state = "loading";
    refresh();
  }

  function playerActed() {
    used = true;
    remember(id, inputs((field) => !field.closest(".dice")));
    // The address no longer describes the form, and a reload must not bring back its dice.
    if (linkedInputs(id)) history.replaceState(history.state, "", location.pathname);
    inputsChanged();
  }

  function followLink() {
    const linked = linkedInputs(id);
    if (!linked) return false;
    linkFollowed = location.search;
    fill(linked);
    inputsChanged();
    if (!location.hash) requestAnimationFrame(() => form.scrollIntoView());
    return true;
  }

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const buttons = {
    roll() {
      if (form.dataset.state !== "error") rolls += 1;
      playerActed();
    },
    reset() {
      rolls = 0;
      fill({});
      playerActed();
    },
    async copy(button) {
      const link = linkTo(id, inputs((field) => !field.hidden));
      if (await copy(link)) {
        button.textContent = spoken.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy link"), 2000);
      } else {
        notice.textContent = `Copy this link: ${link}`;
        notice.scrollIntoView({ block: "center" });
      }
    },
  };

  helpTyping(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    unplaced.delete(/** @type {HTMLInputElement} */ (target).name);
    playerActed();
  });
  form.addEventListener("click", ({ target }) => {
    const button = /** @type {HTMLElement} */ (target);
    buttons[button.dataset.do ?? ""]?.(button);
  });
  addEventListener("tenfoot:link", followLink, { signal });
  // Coming back from a rule to the same link must not undo what has been typed since.
  addEventListener("tenfoot:back", () => location.search === linkFollowed || followLink(), { signal });

  if (!followLink()) {
    // Whatever was typed before this script arrived comes ahead of what was remembered.
    const known = Object.entries(recall(id)).filter(([name]) => fields.has(name));
    fill({ ...Object.fromEntries(known), ...inputs() });
    if (Object.keys(inputs()).length) inputsChanged();
    else refresh();
  }
  if ("takesCharacters" in form.dataset && stored(CHARACTERS)) {
    /** @param {Record<string, string>} given */
    const set = (given) => {
      fill({ ...inputs(), ...given });
      playerActed();
    };
    import("./characters.js").then(({ offerCharacters }) => offerCharacters(form, set, !linkFollowed));
  }
  lightRows();
  watchFailure(form, refresh, signal);
}
