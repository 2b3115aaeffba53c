"""Checks parsed JSON against the annotations in `state`, and says where it goes wrong."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, is_typeddict

from calculators.core.words import listed, quoted

Reader = Callable[[Any], Any]

_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class ShapeError(ValueError):
    def __init__(self, cause: str, *path: object) -> None:
        super().__init__(cause)
        self.path = list(path)

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path)) or 'it'} {self.args[0]}"


def _inside(key: object, read: Reader, value: object) -> Any:
    try:
        return read(value)
    except ShapeError as error:
        error.path.insert(0, key)
        raise


def _plain(kind: type) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is kind:
            return value
        if kind is int and type(value) is float and value.is_integer():
            return int(value)
        raise ShapeError(f"should be {_KINDS[kind]}")

    return read


def _limited(inner: Any, low: int, high: int) -> Reader:
    read_inner = reader(inner)

    def read(value: Any) -> Any:
        # The length comes first, so that a huge list is refused without being read.
        if isinstance(value, str | list) and inner is not int and not low <= len(value) <= high:
            unit = "characters" if isinstance(value, str) else "entries"
            raise ShapeError(f"has {len(value)} {unit}, and may have {low} to {high}")
        value = read_inner(value)
        if inner is int and not low <= value <= high:
            raise ShapeError(f"should be from {low} to {high}")
        return value

    return read


def _record(shape: Any) -> Reader:
    readers = {key: reader(hint) for key, hint in shape.__annotations__.items()}

    def read(value: Any) -> Any:
        if reader(dict)(value).keys() != readers.keys():
            key = min(value.keys() ^ readers.keys())
            raise ShapeError(f"{'lacks' if key in readers else 'has an unknown'} {quoted(key)}")
        return {key: _inside(key, each, value[key]) for key, each in readers.items()}

    return read


def _one_of(options: tuple[str, ...]) -> Reader:
    def read(value: Any) -> Any:
        if value not in options:
            raise ShapeError(f"should be {listed(map(quoted, options), 'or')}")
        return value

    return read


@cache
def reader(shape: Any) -> Reader:
    """A function that returns a checked copy of a value, or raises `ShapeError`."""
    origin, parts = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return _record(shape)
    if origin is None:
        return _plain(shape)
    if origin is Annotated:
        return _limited(parts[0], *parts[1])
    if origin is Literal:
        return _one_of(parts)
    if origin is dict:
        item = reader(parts[1])
        return lambda value: {
            k: _inside(k[:20], item, v) for k, v in sorted(reader(dict)(value).items())
        }
    item = reader(parts[0])
    if origin is list:
        return lambda value: [_inside(at, item, v) for at, v in enumerate(reader(list)(value))]
    return lambda value: None if value is None else item(value)  # The only unions are `X | None`.
