"""mem0's filters, as tests on a memory's fields."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any

from ..errors import InvalidInputError
from ._arguments import as_instant, scope_id
from ._items import SCOPES

Test = Callable[[Mapping[str, Any]], bool]
_ANYTHING = "*"


def _equals(value: object, wanted: object) -> bool:
    return value == wanted and isinstance(value, bool) == isinstance(wanted, bool)


def _is_in(value: object, wanted: list[object]) -> bool:
    return any(_equals(value, one) for one in wanted)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _ordered(holds: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compare(value: object, bound: object) -> bool:
        if _is_number(bound):
            return _is_number(value) and holds(value, bound)
        instant = as_instant(value)
        return instant is not None and holds(instant, as_instant(bound))

    return compare


_ORDERS = ("gt", "gte", "lt", "lte")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": _equals,
    "ne": lambda value, wanted: not _equals(value, wanted),
    "in": _is_in,
    "nin": lambda value, wanted: not _is_in(value, wanted),
    "gt": _ordered(operator.gt),
    "gte": _ordered(operator.ge),
    "lt": _ordered(operator.lt),
    "lte": _ordered(operator.le),
    "contains": lambda value, part: isinstance(value, str) and part in value,
    "icontains": lambda value, part: isinstance(value, str) and part.casefold() in value.casefold(),
}
_JOINS: dict[str, Callable[[Any], bool]] = {
    "AND": all,
    "OR": any,
    "NOT": lambda results: not any(results),
}


def compile_filters(filters: object) -> Test:
    """Refuses a faulty filter at once, whether or not there is a memory to try it on."""
    if not isinstance(filters, Mapping):
        raise InvalidInputError(f"a filter must be a dict, not {type(filters).__name__}")
    tests = [
        _joined(name, wanted) if name in _JOINS else _on_field(name, wanted)
        for name, wanted in filters.items()
    ]
    return lambda fields: all(test(fields) for test in tests)


def required_scope(filters: Mapping[str, Any]) -> dict[str, str | None]:
    """The ids that every match is held to. One is `None` where several values would do."""
    scope: dict[str, str | None] = {}
    for name in SCOPES & filters.keys():
        comparisons = _comparisons(name, filters[name])
        scope[name] = comparisons.get("eq")
    for part in filters.get("AND", ()):
        scope |= {name: value or scope.get(name) for name, value in required_scope(part).items()}
    return scope


def _joined(name: str, parts: object) -> Test:
    if not isinstance(parts, list) or not (parts or name == "AND"):
        raise InvalidInputError(f"{name} takes a list of one or more conditions")
    tests = [compile_filters(part) for part in parts]
    return lambda fields: _JOINS[name](test(fields) for test in tests)


def _on_field(name: str, wanted: object) -> Test:
    comparisons = _comparisons(name, wanted)

    def holds(value: object) -> bool:
        return all(_COMPARISONS[how](value, operand) for how, operand in comparisons.items())

    return lambda fields: not comparisons or any(map(holds, _values_at(fields, name)))


def _comparisons(name: str, wanted: object) -> dict[str, Any]:
    if wanted == _ANYTHING:
        return {}
    if not isinstance(wanted, Mapping):
        wanted = {"in" if isinstance(wanted, list) else "eq": wanted}
    if not wanted:
        raise InvalidInputError(f"the filter on {name} has no comparison")
    return {how: _operand(name, how, operand) for how, operand in wanted.items()}


def _operand(name: str, how: str, operand: Any) -> object:
    if how not in _COMPARISONS:
        raise InvalidInputError(
            f"{how!r} is not a comparison; there are: {', '.join(_COMPARISONS)}"
        )
    if how in ("in", "nin"):
        if not isinstance(operand, list | tuple | set):
            raise InvalidInputError(f"{how} on {name} takes a list")
        return [_operand(name, "eq", one) for one in operand]
    if how in _ORDERS and not (_is_number(operand) or as_instant(operand)):
        raise InvalidInputError(f"{how} on {name} takes a number or a time")
    if how.endswith("contains") and not isinstance(operand, str):
        raise InvalidInputError(f"{how} on {name} takes a string")
    return scope_id(name, operand) if name in SCOPES and how in ("eq", "ne") else operand


def _values_at(fields: Mapping[str, Any], name: str) -> list[object]:
    """A dot reaches into an object, a list stands for each of its items, and null for nothing."""
    values: list[Any] = [fields]
    for step in [name] if name in fields else name.split("."):
        found = [value.get(step) for value in values if isinstance(value, Mapping)]
        values = [item for one in found for item in (one if isinstance(one, list) else [one])]
    return [value for value in values if value is not None]
