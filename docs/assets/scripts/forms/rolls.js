// Tells a new roll from the next step of one, so that nothing of the last roll leaks into it.
import { read, usual } from "./fields.js";

/** @typedef {"open" | "goes-on" | "over"} Stage */

/** @param {Map<string, HTMLElement>} fields */
export function watchRolls(fields) {
  const ofRoll = [...fields].filter(([, field]) => field.dataset.lasts === "roll");
  const opening = ofRoll.filter(([, field]) => "opensRoll" in field.dataset).map(([name]) => name);
  const following = ofRoll.map(([name]) => name).filter((name) => !opening.includes(name));
  /** @type {Stage} */
  let stage = "open";
  /** The dice as they last stood. */
  let before = new Map();
  /** Dice typed for a new roll, while others still show the last. */
  const fresh = new Set();

  /** @param {string} name */
  const text = (name) => read(/** @type {HTMLElement} */ (fields.get(name))).trim();
  /** @param {string[]} names */
  const thatAreSet = (names) => names.filter((name) => ![usual(/** @type {HTMLElement} */ (fields.get(name))), ""].includes(text(name)));
  const note = () => (before = new Map(opening.map((name) => [name, text(name)])));

  return {
    isOver: () => stage === "over",
    note,

    /** @param {Stage | null} reached Null for a refusal, which settles nothing. */
    reach(reached) {
      stage = reached ?? stage;
      note();
    },

    /** The form holds something else altogether. */
    forget() {
      stage = "open";
      fresh.clear();
      note();
    },

    /**
     * A die typed over another begins a new roll. Adding or deleting a digit only mends it.
     * @param {string} name
     * @returns {string[]} The inputs to clear.
     */
    typed(name) {
      if (!opening.includes(name)) return [];
      const [was, now] = [before.get(name) ?? "", text(name)];
      note();
      if (stage === "open" || (was && was !== now && (now.startsWith(was) || was.startsWith(now)))) return [];
      if (fresh.size === opening.length || fresh.has(name)) fresh.clear();
      fresh.add(name);
      return thatAreSet(following);
    },

    /** @returns {string[]} The inputs to clear as Roll is tapped. */
    rolling() {
      const stale = thatAreSet(opening).filter((name) => !fresh.has(name));
      const cleared = fresh.size && stale.length ? stale : [...opening, ...following];
      fresh.clear();
      return stage === "over" ? thatAreSet(cleared) : [];
    },
  };
}
