"""Compile sources.zip to bytecode without docstrings, as `pyodide py-compile` would."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

with ZipFile("sources.zip") as sources, ZipFile("result", "w") as result:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=2)
        result.writestr(name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
