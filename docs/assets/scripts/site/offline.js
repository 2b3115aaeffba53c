// Keeps the site on the device, says truthfully whether it is there, and offers updates.
import { events, state as python } from "../runtime/python.js";
import { root, settings } from "../runtime/settings.js";
import { percent, showStatus } from "./status.js";

const SCRIPT = new URL("sw.js", root).href;
const BUSY_MS = 300;
const IDLE_MS = 3000; // A browser may clear the cache at any time, and tells nobody.

let failed = false;
let saving = false;
let superseded = false;
let checking = false;
let timer = 0;

/**
 * @param {ServiceWorker} worker
 * @param {"status" | "refill" | "update"} message
 * @returns {Promise<{whole: boolean, share: number} | null>}
 */
function tell(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, message === "refill" ? 600_000 : 5000, null);
  });
}

/** Another copy of the site may sit higher up the same host. */
async function ownRegistration() {
  const found = await navigator.serviceWorker.getRegistration(root.href);
  return found?.scope === root.href ? found : undefined;
}

async function install() {
  const { installing } = await navigator.serviceWorker.register(SCRIPT);
  if (!installing) return true;
  return new Promise((resolve) => {
    installing.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(installing.state)) {
        resolve(installing.state === "activated");
      }
    });
  });
}

/** @param {ServiceWorker | null | undefined} active */
async function save(active) {
  saving = true;
  const done = active ? tell(active, "refill").then((status) => status?.whole) : install();
  failed = !(await done.catch(() => false));
  saving = false;
  check();
}

async function tryAgain() {
  failed = false;
  check();
  (await ownRegistration().catch(() => undefined))?.update().catch(() => {});
}

/** @param {ServiceWorker | null | undefined} waiting */
function acceptUpdate(waiting) {
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  tell(waiting, "update");
}

async function look() {
  const { active, installing, waiting } = (await ownRegistration()) ?? {};
  const worker = active ?? installing;
  const status = worker && (await tell(worker, "status"));
  const ready = Boolean(active?.state === "activated" && status?.whole);
  if (ready) document.documentElement.dataset.offline = "ready";
  else delete document.documentElement.dataset.offline;

  // The Python worker stores the runtime. Starting before it is done would fetch that twice.
  const pythonDone = python.phase === "running" || python.phase === "failed";
  if (!status?.whole && pythonDone && !saving && !failed) save(active);

  if (active && (waiting || superseded)) showStatus("Update ready", () => acceptUpdate(waiting));
  else if (ready) showStatus("ready offline");
  else if (failed) showStatus("Not saved: try again", tryAgain);
  else if (pythonDone) showStatus(status ? `saving ${percent(status.share)}` : "saving");
  else showLoading();
  return ready || failed;
}

function showLoading() {
  const loading = python.phase === "downloading" || python.phase === "starting";
  showStatus(loading ? `loading ${percent(python.progress)}` : settings.offline ? "online only" : "");
}

async function check() {
  if (checking) return;
  checking = true;
  clearTimeout(timer);
  const idle = await look().catch(() => {
    delete document.documentElement.dataset.offline; // Storage is blocked.
    showLoading();
    return true;
  });
  checking = false;
  if (!document.hidden || !idle) timer = setTimeout(check, idle ? IDLE_MS : BUSY_MS);
}

export function keepOffline() {
  /** @type {ServiceWorkerContainer | undefined} */
  let workers;
  try {
    workers = navigator.serviceWorker;
  } catch {
    // Some browsers throw when storage is blocked.
  }
  if (!settings.offline || !workers) {
    events.addEventListener("change", showLoading);
    return showLoading();
  }
  const ours = () => navigator.serviceWorker.controller?.scriptURL === SCRIPT;
  let controlled = ours();
  workers.addEventListener("controllerchange", () => {
    superseded = controlled; // Another tab took the update. This one is asked, never reloaded.
    controlled = ours();
  });
  events.addEventListener("change", () => {
    if (python.phase !== "running") return;
    failed = false;
    check();
  });
  addEventListener("online", tryAgain);
  document.addEventListener("visibilitychange", () => document.hidden || tryAgain());
  tryAgain();
}
