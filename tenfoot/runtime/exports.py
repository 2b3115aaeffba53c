"""Pyodide without the thousands of exports that only compiled packages could use.

Its linker goes over every one of them at each start, and the site never loads such a package.
"""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO

from tenfoot import npm

_WASM_HEADER = 8
_IMPORTS, _EXPORTS = b"\x02", b"\x07"  # The ids of those sections.
_BINDING = re.compile(rb'var (\w+)=Module\["\1"\]=wasmExports\["\w+"\];')
_WORD = re.compile(rb"\w+")


def _read_number(stream: BytesIO) -> int:
    """LEB128: seven bits a byte, the lowest first."""
    (byte,) = stream.read(1)
    return byte if byte < 0x80 else byte - 0x80 + (_read_number(stream) << 7)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value % 0x80 + 0x80]) + _number(value >> 7)


def _sections(wasm: bytes) -> Iterator[tuple[bytes, bytes]]:
    stream = BytesIO(wasm[_WASM_HEADER:])
    while kind := stream.read(1):
        yield kind, stream.read(_read_number(stream))


def _entries(exports: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each export's name, and all of its bytes."""
    stream = BytesIO(exports)
    for _ in range(_read_number(stream)):
        start = stream.tell()
        name = stream.read(_read_number(stream))
        stream.read(1)  # Its kind; its index follows.
        _read_number(stream)
        yield name, exports[start : stream.tell()]


def _exporting_only(named: set[bytes], wasm: bytes) -> bytes:
    """It keeps those that it imports from itself as well."""
    sections = list(_sections(wasm))
    imports, exports = dict(sections)[_IMPORTS], dict(sections)[_EXPORTS]
    kept = [entry for name, entry in _entries(exports) if name in named or name in imports]
    fewer = _number(len(kept)) + b"".join(kept)
    bodies = ((kind, fewer if kind == _EXPORTS else body) for kind, body in sections)
    return wasm[:_WASM_HEADER] + b"".join(kind + _number(len(body)) + body for kind, body in bodies)


@cache
def lean_pyodide() -> dict[str, bytes]:
    """The npm package. An export stays if any of its scripts so much as names it."""
    files = npm.package("pyodide")
    glue = files["pyodide.asm.js"]
    in_use = set(_WORD.findall(_BINDING.sub(b"", glue) + files["pyodide.mjs"]))
    glue = _BINDING.sub(lambda binding: binding[0] if binding[1] in in_use else b"", glue)
    wasm = _exporting_only(set(_WORD.findall(glue)), files["pyodide.asm.wasm"])
    return files | {"pyodide.asm.js": glue, "pyodide.asm.wasm": wasm}
