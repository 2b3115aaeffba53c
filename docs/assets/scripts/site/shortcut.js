// Has the snapshot made, in a worker of its own so that no answer waits for it.
/* global startWorker */
import { store, stored } from "../forms/memory.js";
import { settings } from "../runtime/settings.js";

const TRIES_A_DAY = 3; // On a device where it never works, each try costs a whole start.
const PATIENCE_MS = 120_000;

let hasTried = false;

/** If it fails, the next start is an ordinary one. */
export function makeSnapshot() {
  if (hasTried) return;
  hasTried = true;
  const day = `${new Date().toDateString()} ${settings.release}`;
  const last = stored("snapshots");
  const tries = last?.day === day ? last.tries : 0;
  if (tries >= TRIES_A_DAY) return;
  store("snapshots", { day, tries: tries + 1 });
  const started = startWorker("snapshot", true);
  setTimeout(() => started?.worker.terminate(), PATIENCE_MS);
}
