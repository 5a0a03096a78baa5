"""The store that an adapter is given."""

from __future__ import annotations

import os

from .._store import AsyncStore, Store

StoreOrPath = Store | AsyncStore | str | os.PathLike[str]


def default_path() -> str:
    """The file that the `brain` command uses."""
    return os.environ.get("BRAIN_FILE") or "~/.brain/agent.brain"


def open_store(given: StoreOrPath | None) -> Store:
    """Adapters call a store from worker threads, so an `AsyncStore` gives its blocking twin."""
    if isinstance(given, Store):
        return given
    if isinstance(given, AsyncStore):
        twin = Store.__new__(Store)
        twin._native = given._native
        return twin
    return Store(default_path() if given is None else given)


def is_path(given: StoreOrPath | None) -> bool:
    """An adapter closes only a store that it opened."""
    return not isinstance(given, Store | AsyncStore)
