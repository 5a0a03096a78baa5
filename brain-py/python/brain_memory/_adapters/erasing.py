"""Deleting, while other writers may be deleting too."""

from __future__ import annotations

from collections.abc import Sequence

from .._store import Store
from ..errors import NotFoundError

_MOST_IDS = 100_000


def erase(store: Store, ids: Sequence[str], *, scrub: bool = False, history: bool = True) -> int:
    """Returns how many of them were still there. With `scrub`, their bytes go at once."""
    erased = _erase(store, ids, history)
    if scrub and erased:
        store.compact()
    return erased


def _erase(store: Store, ids: Sequence[str], history: bool) -> int:
    if not ids:
        return 0
    if len(ids) <= _MOST_IDS:
        try:
            store.erase(ids=ids, history=history, tombstones=False, defer_scrub=True)
            return len(ids)
        except NotFoundError:
            if len(ids) == 1:
                return 0
    # There are too many for one call, or one that is gone already has failed the call.
    half = len(ids) // 2
    return _erase(store, ids[:half], history) + _erase(store, ids[half:], history)
