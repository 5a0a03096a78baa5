"""Deleting, from the file's bytes too, while other writers may be deleting as well."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Sequence

from .._store import Store
from ..errors import BrainError, ClosedError, NotFoundError

_MOST_IDS = 100_000
_REST_SECONDS = 1.0
_LOG = logging.getLogger("brain_memory")


class Eraser:
    """A scrub rewrites the whole file, so the deletes that closely follow one share the next."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._rests_until = 0.0
        self._timer: threading.Timer | None = None

    def erase(self, ids: Sequence[str], *, history: bool = True, at_once: bool = False) -> int:
        """Returns how many of them were still there. With `at_once`, the scrub never waits."""
        erased = _erase(self._store, ids, history)
        with self._lock:
            waits = not at_once and time.monotonic() < self._rests_until
            if erased and waits and self._timer is None:
                # It is no daemon, so a program that ends meanwhile still scrubs.
                self._timer = threading.Timer(_REST_SECONDS, self._scrub)
                self._timer.daemon = False
                self._timer.start()
        if at_once or (erased and not waits):
            self._scrub()
        return erased

    def finish(self) -> None:
        """Does now the scrub that is waiting, if there is one."""
        if self._timer is not None:
            self._scrub()

    def _scrub(self) -> None:
        with self._lock:
            if self._timer is not None:
                self._timer.cancel()
            self._timer, self._rests_until = None, time.monotonic() + _REST_SECONDS
        try:
            notices = _scrub(self._store)
        except BrainError as error:
            notices = [f"What was deleted stays in the file's bytes until `maintain`: {error}"]
        for notice in notices:
            _LOG.warning(notice)
        self._rests_until = time.monotonic() + _REST_SECONDS


def _scrub(store: Store) -> list[str]:
    """Unlike `compact`, an erasure of nothing rewrites the file only if it needs it."""
    try:
        return store.erase(ids=[]).notices
    except ClosedError:
        # The host has closed its store while the scrub was waiting.
        if not store.path.exists():
            return []
        with Store(store.path, no_model=True) as reopened:
            return reopened.erase(ids=[]).notices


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
