"""The Python package and its adapters, as they are once imported."""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from typing import Any, Protocol

PACKAGE = "brain_memory"
PROTOCOL_METHODS = {"__aenter__", "__aexit__", "__call__", "__enter__", "__exit__", "__init__"}
HIDDEN_BASE = re.compile(rf"<class '(object'|{PACKAGE}.*\._)")
# What pydantic adds to a class.
FOREIGN = {"model_config", "model_post_init"}


def lines() -> Iterator[str]:
    """A keyword of an async class is left out where its blocking twin has the same."""
    found = set(_package())
    return (line for line in found if not _is_repeated(line, found))


def _is_repeated(line: str, found: set[str]) -> bool:
    twin = re.sub(r"^((?:\w+\.)?)Async(\w+\.\w+\(\w+=\))", r"\1\2", line)
    return twin != line and twin in found


def _package() -> Iterator[str]:
    package = importlib.import_module(PACKAGE)
    top = {name: value for name, value in vars(package).items() if _is_public(name)}
    for name, value in top.items():
        if not inspect.ismodule(value):
            yield from _describe(name, value)
    for found in pkgutil.iter_modules(package.__path__):
        if _is_public(found.name):
            module = importlib.import_module(f"{PACKAGE}.{found.name}")
            yield f"{found.name}: module"
            for name in module.__all__:
                if top.get(name) is not getattr(module, name):
                    yield from _describe(f"{found.name}.{name}", getattr(module, name))


def _is_public(name: str) -> bool:
    return not name.startswith("_")


def _is_ours(owner: type) -> bool:
    return owner.__module__.startswith(PACKAGE)


def _describe(name: str, value: Any) -> Iterator[str]:
    if inspect.isfunction(value):
        yield from _function(name, value)
    elif inspect.isclass(value):
        yield from _class(name, value)
    elif choices := getattr(value, "__args__", None):
        yield from (f"{name} = {choice!r}" for choice in choices)
    elif isinstance(value, property):
        yield f"{name}: {value.fget.__annotations__['return']}"
    else:
        yield f"{name} = {value!r}"


def _class(name: str, owner: type) -> Iterator[str]:
    shown = (base for base in owner.__bases__ if not HIDDEN_BASE.match(str(base)))
    yield f"{name}: class({', '.join(base.__name__ for base in shown)})".removesuffix("()")
    fields: dict[str, object] = {}
    members: dict[str, object] = {}
    for base in filter(_is_ours, reversed(owner.__mro__)):
        fields |= inspect.get_annotations(base)
        members |= vars(base)
    for field in filter(_is_public, fields):
        yield f"{name}.{field}: {_tidy(str(fields[field]))}"
    for member, value in members.items():
        if member in FOREIGN or (member in fields and not isinstance(value, str)):
            continue
        if member == "__init__" and Protocol in owner.__bases__:
            continue
        if member == "__init__" and is_dataclass(owner):
            yield _constructor(name, owner)
        elif _is_public(member) or member in PROTOCOL_METHODS:
            yield from _describe(f"{name}.{member}", getattr(value, "__func__", value))


def _constructor(name: str, owner: type) -> str:
    """A dataclass's fields have their own lines, so this names only the positional and required."""
    given = inspect.signature(owner).parameters.values()
    needed = [one for one in given if one.kind != one.KEYWORD_ONLY or one.default is one.empty]
    return f"{name}{inspect.Signature([one.replace(annotation=one.empty) for one in needed])}"


def _function(name: str, function: Callable[..., object]) -> Iterator[str]:
    """An optional keyword has its own line, so that a new one changes no other."""
    signature = inspect.signature(function)
    main = []
    for one in signature.parameters.values():
        if one.kind == one.KEYWORD_ONLY and one.default is not one.empty:
            yield f"{name}({one.name}=): {_tidy(f'{one.annotation} = {one.default!r}')}"
        else:
            main.append(one)
    waits = " async" if inspect.iscoroutinefunction(function) else ""
    yield f"{name}{_tidy(str(signature.replace(parameters=main)))}{waits}"


def _tidy(annotation: str) -> str:
    """Postponed annotations are strings, which a signature quotes. A sentinel has an address."""
    annotation = re.sub(r"<object object at \w+>", "...", annotation)
    return re.sub(r"(: |-> )'([^']*)'", r"\1\2", annotation).replace("types.", "")
