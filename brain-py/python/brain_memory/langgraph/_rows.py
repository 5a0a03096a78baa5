"""How an item is laid out as a memory."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import quote, unquote

from langgraph.store.base import PutOp, get_text_at_path

from .._adapters.finding import RECORD
from .._adapters.text import digest
from .._wire import parse_time
from ..errors import InvalidInputError
from ..types import Filter, Memory
from ._values import from_json, key_order, restore_key_order, to_json

PROJECT = "langgraph"
# With labels of up to 48 bytes, this many fit in a brain's name.
LABELS_IN_NAME = 4
_PLAIN_LABEL = re.compile(r"[\w@-]{1,48}", re.ASCII)


def brain_for(namespace: Sequence[str]) -> str:
    """A namespace has a brain of its own, so one tenant's words never move another's scores."""
    labels = namespace[:LABELS_IN_NAME]
    parts = (label if _PLAIN_LABEL.fullmatch(label) else f"~{digest(label)}" for label in labels)
    return "/".join([PROJECT, *parts])


def record_for(namespace: Sequence[str], key: str) -> str:
    return digest(*namespace, key)


def under(prefix: Sequence[str]) -> Filter:
    """With the brains under `brain_for(prefix)`, it gives the items under a prefix."""
    within = {"within": {"contains": digest(*prefix)}} if len(prefix) > LABELS_IN_NAME else {}
    return Filter(project=PROJECT, metadata={RECORD: {"exists": True}, **within})


def metadata_for(put: PutOp, created_at: datetime | None) -> dict[str, Any]:
    try:
        content = to_json(put.value)
    except RecursionError:
        raise InvalidInputError("the value holds itself, or is nested too deeply") from None
    depths = range(LABELS_IN_NAME + 1, len(put.namespace) + 1)
    return {
        RECORD: record_for(put.namespace, put.key),
        # Side by side in JSON, a label such as "password" would have the next one masked.
        "path": "/".join(quote(part, safe="") for part in (*put.namespace, put.key)),
        "within": [digest(*put.namespace[:depth]) for depth in depths],
        "created_at": created_at,
        "ttl": put.ttl,
        "content": content,
        "order": key_order(content),
    }


def text_for(content: Any, paths: Sequence[str]) -> str:
    """An escaped line end would become a letter of the next word."""
    texts = (text for path in paths for text in get_text_at_path(content, path))
    return "\n".join(texts).replace("\\n", "\n")


@dataclass(frozen=True)
class Row:
    """The current version of an item."""

    memory: Memory

    @cached_property
    def _path(self) -> tuple[str, ...]:
        return tuple(map(unquote, self.memory.metadata["path"].split("/")))

    @property
    def namespace(self) -> tuple[str, ...]:
        return self._path[:-1]

    @property
    def value(self) -> Any:
        """For filters, to which the order of keys is nothing."""
        return from_json(self.memory.metadata["content"])

    @property
    def created_at(self) -> datetime:
        first = self.memory.metadata["created_at"]
        return parse_time(first) if first else self.memory.created_at

    @property
    def has_ttl(self) -> bool:
        return self.memory.metadata["ttl"] is not None

    def has_expired(self, now: datetime) -> bool:
        used = self.memory.last_reinforced_at or self.memory.created_at
        return self.has_ttl and (now - used) / timedelta(minutes=1) >= self.memory.metadata["ttl"]

    def item_fields(self) -> dict[str, Any]:
        content = self.memory.metadata["content"]
        restore_key_order(content, self.memory.metadata["order"])
        return {
            "namespace": self.namespace,
            "key": self._path[-1],
            "value": from_json(content),
            "created_at": self.created_at,
            "updated_at": self.memory.created_at,
        }
