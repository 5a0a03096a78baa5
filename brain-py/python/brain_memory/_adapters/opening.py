"""The store that an adapter is given."""

from __future__ import annotations

import os

from .._store import AsyncStore, Store
from ..errors import InvalidInputError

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


def open_as_owner(given: StoreOrPath | None) -> Store:
    """An actor is not shown its own sensitive writes, so it would seem to lose items."""
    store = open_store(given)
    if store.actor is not None:
        raise InvalidInputError(f"this adapter needs the store itself, not {store.actor}'s handle")
    return store


def checked_user(user: object) -> str:
    """The store would take `None` for `self`, which everyone whose id is missing would share."""
    if not isinstance(user, str) or not user.strip():
        raise InvalidInputError(f"user is {user!r}; give the name of a brain")
    return user


def is_path(given: StoreOrPath | None) -> bool:
    """An adapter closes only a store that it opened."""
    return not isinstance(given, Store | AsyncStore)
