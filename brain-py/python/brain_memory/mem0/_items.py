"""A stored memory, in the shapes that mem0 answers with."""

from __future__ import annotations

import hashlib
from datetime import datetime, timezone
from typing import Any

from .._adapters.finding import RECORD
from ..types import Memory

# The adapter's own metadata: the collection, the id of a memory's first version, and a digest by
# which a message is known when it comes again. The core's importer of mem0 dumps writes the same
# fields. A dump names no collection, so its memories are in all of them.
COLLECTION = "_mem0"
FIRST_ID = "_first_id"
SAID = "_said"
OWN_FIELDS = (COLLECTION, FIRST_ID, SAID, RECORD)
IMPORTED = "*"

SCOPES = ("user_id", "agent_id", "run_id")
_TOP_LEVEL = (*SCOPES, "actor_id", "role", "attributed_to", "expiration_date")
_NOT_METADATA = {*_TOP_LEVEL, *OWN_FIELDS, "id", "data", "hash", "created_at", "updated_at"}


def iso(time: datetime) -> str:
    return time.astimezone(timezone.utc).isoformat()


def id_of(memory: Memory) -> str:
    return str(memory.metadata.get(FIRST_ID, memory.id))


def is_imported(memory: Memory) -> bool:
    return memory.metadata.get(COLLECTION) == IMPORTED


def fields_of(memory: Memory) -> dict[str, Any]:
    """Everything that a filter can name."""
    created_at = memory.metadata.get("created_at") or iso(memory.valid_from)
    return {
        **memory.metadata,
        "data": memory.text,
        "hash": hashlib.md5(memory.text.encode(), usedforsecurity=False).hexdigest(),
        "created_at": created_at,
        "updated_at": memory.metadata.get("updated_at") or created_at,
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
