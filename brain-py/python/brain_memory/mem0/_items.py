"""A stored memory, in the shapes that mem0 answers with."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any

from .._adapters.finding import RECORD
from ..types import Memory

# The adapter's own metadata: the collection, the id of a memory's first version, and a digest by
# which a message is known when it comes again.
COLLECTION = "_mem0"
FIRST_ID = "_first_id"
SAID = "_said"
OWN_FIELDS = (COLLECTION, FIRST_ID, SAID, RECORD)

SCOPES = ("user_id", "agent_id", "run_id")
_TOP_LEVEL = (*SCOPES, "actor_id", "role", "attributed_to", "expiration_date")
_NOT_METADATA = {*_TOP_LEVEL, *OWN_FIELDS, "id", "data", "hash", "created_at", "updated_at"}


def iso(time: datetime) -> str:
    return time.astimezone(timezone.utc).isoformat()


def id_of(memory: Memory) -> str:
    return str(memory.metadata.get(FIRST_ID, memory.id))


def fields_of(memory: Memory) -> dict[str, Any]:
    """Everything that a filter can name."""
    created_at = memory.metadata.get("created_at") or iso(memory.valid_from)
    return {
        **memory.metadata,
        "data": memory.text,
        "hash": hashlib.md5(memory.text.encode(), usedforsecurity=False).hexdigest(),
        "created_at": created_at,
        "updated_at": iso(memory.created_at) if FIRST_ID in memory.metadata else created_at,
    }


def item_of(memory: Memory) -> dict[str, Any]:
    fields = fields_of(memory)
    metadata = {name: value for name, value in fields.items() if name not in _NOT_METADATA}
    return {
        "id": id_of(memory),
        "memory": memory.text,
        "hash": fields["hash"],
        "metadata": metadata or None,
        "created_at": fields["created_at"],
        "updated_at": fields["updated_at"],
        **{name: fields[name] for name in _TOP_LEVEL if name in fields},
    }


def history_of(versions: Sequence[Memory]) -> list[dict[str, Any]]:
    def event(before: Memory | None, version: Memory) -> dict[str, Any]:
        fields = fields_of(version)
        return {
            "id": version.id,
            "memory_id": id_of(version),
            "old_memory": before.text if before else None,
            "new_memory": version.text,
            "event": "UPDATE" if before else "ADD",
            "created_at": fields["created_at"],
            "updated_at": fields["updated_at"],
            "is_deleted": False,
            "actor_id": fields.get("actor_id"),
            "role": fields.get("role"),
        }

    return list(map(event, [None, *versions], versions))
