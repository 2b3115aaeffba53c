"""Runs inside Pyodide: every test of the tools that needs no pytest, on the packed bytecode."""

import json
import sys
from importlib import import_module
from pathlib import Path

sys.path[:0] = ["/job/rules.zip", "/job"]

from calculators.view.bridge import mount  # noqa: E402

mount("/job/tools.zip")

job = json.loads(Path("tests.json").read_text())
for name, text in job["files"].items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")

outcomes = {}
for module in job["modules"]:
    outcomes[module] = {}
    for name, test in vars(import_module(f"tests.play.{module}")).items():
        if name.startswith("test_"):
            try:
                test()
                outcomes[module][name] = "passed"
            except Exception as error:
                outcomes[module][name] = repr(error)[:500]

report = {
    "outcomes": outcomes,
    "platform": sys.platform,
    "asserts": __debug__,
    "origin": sys.modules["calculators.play.saving"].__file__,
}
Path("result").write_text(json.dumps(report))
