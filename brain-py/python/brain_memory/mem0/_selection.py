"""The memories of one collection that meet a filter."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timezone
from typing import Any

from .._adapters.finding import best_hits, listed
from .._store import Store
from ..types import Filter, Hit, Memory
from ._arguments import as_instant
from ._filters import compile_filters, required_scope
from ._items import COLLECTION, fields_of


def brain_for(scope: Mapping[str, str]) -> str:
    """A user's memories go in the brain of that name, as those of `brain --user` do."""
    return scope.get("user_id") or f"mem0/{scope.get('agent_id') or scope['run_id']}"


def exactly(scope: Mapping[str, str]) -> dict[str, Any]:
    """A filter in which an id of `*` is an id like any other."""
    return {name: {"eq": value} for name, value in scope.items()}


class Selection:
    def __init__(
        self, store: Store, collection: str, filters: Mapping[str, Any], today: date | None = None
    ) -> None:
        """With `today`, what expired before it is left out."""
        self._store = store
        self._meets_filters = compile_filters(filters)
        self._today = today
        self.scope = required_scope(filters)
        known = {name: value for name, value in self.scope.items() if value is not None}
        self._filter = Filter(metadata={COLLECTION: collection, **known})
        self._user = known.get("user_id")

    def newest_first(self, expected: int = 1000) -> Iterator[Memory]:
        brains = [self._user] if self._user else [one.name for one in self._store.brains().brains]
        lists = (listed(self._store, brain, self._filter, expected) for brain in brains)
        merged = heapq.merge(*lists, key=lambda memory: memory.created_at, reverse=True)
        return filter(self._accepts, merged)

    def best(self, query: str, count: int, **options: object) -> list[Hit]:
        where = {"brain": self._user} if self._user else {"under": ""}
        return best_hits(
            self._store,
            query,
            count,
            filter=self._filter,
            accepts=self._accepts,
            accepted=self.newest_first,
            options={**where, **options},
        )

    def _accepts(self, memory: Memory) -> bool:
        expiry = as_instant(memory.metadata.get("expiration_date"))
        if self._today and expiry and expiry.date() < self._today:
            return False
        return self._meets_filters(fields_of(memory))


def today(now: datetime | None = None) -> date:
    return (now or datetime.now(timezone.utc)).astimezone(timezone.utc).date()
