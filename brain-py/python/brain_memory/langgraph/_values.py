"""Python values to JSON and back, without loss. Strings stay strings, so that they are masked."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from ..errors import InvalidInputError

# What JSON lacks is written as {_TYPE: its type's name, "is": its content}.
_TYPE = "$type"
_FROM_TEXT: dict[type, Callable[[str], object]] = {
    int: int,
    float: float,
    Decimal: Decimal,
    UUID: UUID,
    # A datetime is a date too, so it comes first.
    datetime: datetime.fromisoformat,
    date: date.fromisoformat,
    time: time.fromisoformat,
}
_COLLECTIONS = (tuple, set, frozenset)
_READERS: dict[str, Callable[[Any], object]] = {
    **{kind.__name__: read for kind, read in _FROM_TEXT.items()},
    **{kind.__name__: kind for kind in (*_COLLECTIONS, dict)},
}


def to_json(value: object) -> Any:
    if _is_plain(value):
        return value
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        if _TYPE not in value and all(isinstance(name, str) for name in value):
            return {name: to_json(item) for name, item in value.items()}
        return {_TYPE: "dict", "is": [to_json(list(pair)) for pair in value.items()]}
    for collection in _COLLECTIONS:
        if isinstance(value, collection):
            return {_TYPE: collection.__name__, "is": [to_json(item) for item in value]}
    for kind in _FROM_TEXT:
        if isinstance(value, kind):
            return {_TYPE: kind.__name__, "is": str(value)}
    raise InvalidInputError(f"a value of type {type(value).__name__} cannot be stored")


def from_json(value: Any) -> Any:
    if isinstance(value, list):
        return [from_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    if _TYPE not in value:
        return {name: from_json(item) for name, item in value.items()}
    try:
        return _READERS[value[_TYPE]](from_json(value["is"]))
    except (KeyError, ValueError, ArithmeticError):
        # It stood under a credential's name, and was masked.
        return from_json(value["is"])


def key_order(value: Any) -> str:
    """The store sorts an object's keys. This records where each one stood."""
    places: list[int] = []
    for fields in _objects(value):
        place = {name: at for at, name in enumerate(fields)}
        places += (place[name] for name in sorted(fields))
    return ",".join(map(str, places))


def restore_key_order(value: Any, order: str) -> None:
    places = iter(order.split(","))
    for fields in _objects(value):
        for _, name in sorted((int(next(places, 0)), name) for name in sorted(fields)):
            fields[name] = fields.pop(name)


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = [value[name] for name in sorted(value)]
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)


def _is_plain(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int):
        return -(2**63) <= value < 2**64
    return value is None or isinstance(value, str)
