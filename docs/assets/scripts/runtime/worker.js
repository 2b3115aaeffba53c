// Starts Python, then answers the page: JSON text in, JSON text out.
import { download } from "./download.js";

/**
 * @typedef {import("./download.js").Source & Pick<import("./settings.js").Settings, "runtime" | "lock">} Start
 * @typedef {{id: number, text: string, archives: string[]}} Question
 */

const AT_START = ["python", "library", "glue", "loader", "rules"];

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function gunzip(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/**
 * From memory, so the type that the host gave the file does not matter.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function importBytes(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

/**
 * Hands Pyodide the files already fetched and checked, and leaves it no way to the network.
 * @param {WebAssembly.Module} wasm
 * @param {ArrayBuffer} library
 * @returns {Promise<never>} Rejects if the wasm fails to start, which Pyodide would only log.
 */
function supply(wasm, library) {
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : "");
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const instance = WebAssembly.instantiate(wasm, imports);
      instance.catch(reject);
      return { module: wasm, instance: await instance };
    };
  });
}

/** @param {Start} start */
async function startPython(start) {
  const total = AT_START.reduce((sum, name) => sum + start.runtime[name].size, 0);
  let received = 0;
  /** @type {(() => Promise<void>)[]} */
  const unkept = [];
  const keepFiles = () => Promise.all(unkept.splice(0).map((keep) => keep()));
  /** @param {string} name */
  async function fetchFile(name) {
    const { bytes, keep } = await download(start.runtime[name], start, (count) => {
      received += count;
      postMessage({ progress: Math.min(received / total, 1) });
    });
    unkept.push(keep);
    return bytes;
  }

  const [python, library, glue, loader, rules] = AT_START.map(fetchFile);
  const [wasm, libraryZip, rulesZip, { loadPyodide }] = await Promise.all([
    python.then((bytes) => WebAssembly.compile(bytes)),
    library.then(gunzip),
    rules.then(gunzip),
    /** @type {Promise<typeof import("pyodide")>} */ (loader.then(importBytes)),
    glue.then(importBytes),
  ]);
  const pyodide = await Promise.race([
    supply(wasm, libraryZip),
    loadPyodide({
      indexURL: start.root,
      packageBaseUrl: start.root,
      lockFileContents: start.lock,
      env: { PYTHONPATH: "/rules.zip" },
      fsInit: async (files) => files.writeFile("/rules.zip", new Uint8Array(rulesZip)),
    }),
  ]);
  const bridge = pyodide.pyimport("calculators.view.bridge");
  // After any question that is already waiting: on two cores, storing would slow its answer.
  setTimeout(() => keepFiles().then(() => postMessage({ started: true }), report));

  /** @type {Record<string, Promise<void>>} */
  const mounted = {};
  /** @param {string} name */
  async function mount(name) {
    const zip = await gunzip(await fetchFile(name));
    pyodide.FS.writeFile(`/${name}.zip`, new Uint8Array(zip));
    bridge.mount(`/${name}.zip`);
    await keepFiles();
  }
  return async (/** @type {Question} */ { id, text, archives }) => {
    await Promise.all(archives.map((name) => (mounted[name] ??= mount(name))));
    postMessage({ id, text: bridge.reply(text) });
  };
}

/** @param {unknown} error */
function report(error) {
  console.error(error);
  // A traceback ends with its cause.
  const message = error instanceof Error ? error.message : String(error);
  postMessage({ failure: message.trim().split("\n").pop() });
}

/** @type {ReturnType<typeof startPython> | undefined} */
let python;
addEventListener("message", ({ data }) => {
  if (python) python.then((answer) => answer(data)).catch(report);
  else (python = startPython(data)).catch(report);
});
