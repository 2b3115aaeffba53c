// Mounts whatever each page holds, as Material's instant navigation brings it in.
/* global expectScripts, mainArrived, scriptsFailed */
import { mountCalculator } from "../forms/calculator.js";
import { all } from "../forms/fields.js";
import { keepOffline } from "./offline.js";
import { settings } from "../runtime/settings.js";
import { wireSearch, withSearch } from "../search/dialog.js";
import { mendTheme, pageShown } from "./theme.js";

const page = /** @type {{document$?: {subscribe(next: () => void): void}}} */ (
  /** @type {unknown} */ (window)
);
let leaving = new AbortController();
/** @type {HTMLElement | undefined} */
let mounted;

/**
 * @template Module
 * @param {Promise<Module>} loading Scripts that only some pages need.
 * @param {AbortSignal} signal
 * @param {(module: Module) => void} mount
 */
function whenLoaded(loading, signal, mount) {
  const arrived = expectScripts();
  signal.addEventListener("abort", arrived);
  loading.finally(arrived).then((module) => signal.aborted || mount(module), scriptsFailed);
}

function mountPage() {
  const [stamp] = all(document, "[data-release]");
  if (stamp === mounted) return;
  mounted = stamp;
  // A page of another release must not be answered by the Python that is running.
  if (stamp.dataset.release !== settings.release) return location.reload();
  pageShown();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  withSearch(() => {
    for (const form of all(document, "[data-calculator]:not(.forecast)")) mountCalculator(form, signal);
  });
  for (const form of all(document, "form.forecast")) {
    whenLoaded(import("../forecast/slices.js"), signal, ({ askInSlices }) => mountCalculator(form, signal, askInSlices));
  }
  for (const tool of all(document, "[data-tool]")) {
    whenLoaded(import("../tools/tool.js"), signal, ({ mountTool }) => mountTool(tool, signal));
  }
}

mainArrived();
wireSearch();
mendTheme();
mountPage();
page.document$?.subscribe(mountPage);
keepOffline();
