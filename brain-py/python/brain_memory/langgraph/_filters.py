"""LangGraph's conditions on values and on namespaces."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any

from langgraph.store.base import MatchCondition

from ..errors import InvalidInputError

Test = Callable[[Any], bool]
_EQUALITIES = {"$eq": operator.eq, "$ne": operator.ne}
_ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def compile_filter(fields: Mapping[str, object]) -> Test:
    """Refuses a faulty filter at once, whether or not there is an item to try it on."""
    tests = {name: _test(wanted) for name, wanted in fields.items()}
    return lambda value: (
        isinstance(value, Mapping) and all(test(value.get(name)) for name, test in tests.items())
    )


def _test(wanted: object) -> Test:
    if isinstance(wanted, Mapping):
        if not any(str(name).startswith("$") for name in wanted):
            return compile_filter(wanted)
        comparisons = [_comparison(how, operand) for how, operand in wanted.items()]
        return lambda value: all(holds(value) for holds in comparisons)
    if isinstance(wanted, list | tuple):
        tests = [_test(item) for item in wanted]
        return lambda value: (
            isinstance(value, list | tuple)
            and len(value) == len(tests)
            and all(test(item) for test, item in zip(tests, value, strict=True))
        )
    return _comparison("$eq", wanted)


def _comparison(how: str, operand: object) -> Test:
    if how in _EQUALITIES:
        return lambda value: bool(_EQUALITIES[how](value, operand))
    if how not in _ORDERS:
        known = ", ".join([*_EQUALITIES, *_ORDERS])
        raise InvalidInputError(f"Unsupported operator: {how}; there are: {known}")

    def holds(value: object) -> bool:
        try:
            return bool(_ORDERS[how](_as_number(value), _as_number(operand)))
        except TypeError:
            return False

    return holds


def _as_number(value: object) -> Any:
    """ "10" is ten, as in LangGraph's own stores. Other strings, such as dates, order as text."""
    try:
        return float(value) if isinstance(value, str) else value
    except ValueError:
        return value


def compile_condition(condition: MatchCondition) -> Callable[[tuple[str, ...]], bool]:
    if condition.match_type not in ("prefix", "suffix"):
        raise InvalidInputError(f"Unsupported match type: {condition.match_type}")
    step = 1 if condition.match_type == "prefix" else -1
    path = condition.path[::step]
    return lambda namespace: (
        len(namespace) >= len(path)
        and all(want in ("*", label) for want, label in zip(path, namespace[::step], strict=False))
    )
