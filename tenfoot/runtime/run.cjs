// Runs job.py in Pyodide, with the current folder mounted as /job. Pyodide's files are there too.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const folder = process.cwd();
/** @type {typeof import("pyodide")} */
const { loadPyodide } = require(join(folder, "pyodide.js"));

loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } })
  .then((pyodide) => {
    pyodide.FS.mkdirTree("/job");
    pyodide.mountNodeFS("/job", folder);
    pyodide.FS.chdir("/job");
    pyodide.runPython(readFileSync("job.py", "utf8"));
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
