"""Runs a Python script in Pyodide under Node."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from tenfoot import npm
from tenfoot.errors import BuildError
from tenfoot.runtime.exports import lean_pyodide

_HERE = Path(__file__).parent


def job(name: str) -> bytes:
    return (_HERE / "jobs" / name).read_bytes()


def run_in_pyodide(script: bytes, files: Mapping[str, bytes]) -> bytes:
    """The script finds `files` in its folder, and answers by writing a file named `result`.

    A `python_stdlib.zip` among them takes the place of Pyodide's own.
    """
    with TemporaryDirectory() as folder:
        for name, content in {**lean_pyodide(), **files, "job.py": script}.items():
            Path(folder, name).write_bytes(content)
        command = [npm.tool("node"), str(_HERE / "run.cjs")]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise BuildError(f"Python failed inside Pyodide:\n{done.stderr[-2000:].strip()}")
        return Path(folder, "result").read_bytes()
