"""A memory's changes, as the events that mem0's `history` answers with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._adapters.text import digest
from .._store import Store
from ..types import AuditEntry, Memory
from ._items import fields_of, id_of, iso


def history_of(versions: Sequence[Memory]) -> list[dict[str, Any]]:
    def event(before: Memory | None, version: Memory) -> dict[str, Any]:
        fields = fields_of(version)
        return {
            **_event(version.id, id_of(version), "UPDATE" if before else "ADD"),
            "old_memory": before.text if before else None,
            "new_memory": version.text,
            **{name: fields.get(name) for name in ("created_at", "updated_at", "actor_id", "role")},
        }

    return list(map(event, [None, *versions], versions))


def history_of_deleted(store: Store, memory_id: str) -> list[dict[str, Any]]:
    """The words are erased, but the audit record still says when each change was made."""
    lines = _lines(store, memory_id)
    if not {"ingest", "erase"} <= lines.keys():
        return []
    added, erased = lines["ingest"], lines["erase"]
    changes, versions = [("ADD", added.at)], [memory_id]
    # An update names the version that it replaced beside the new one.
    while (update := lines.get("remember")) and (
        newer := set(erased.memories).intersection(update.memories).difference(versions)
    ):
        versions += newer
        changes.append(("UPDATE", update.at))
        lines = _lines(store, versions[-1])
    changes.append(("DELETE", erased.at))
    return [
        _event(digest(memory_id, place), memory_id, name)
        | {"created_at": iso(added.at), "updated_at": iso(at)}
        for place, (name, at) in enumerate(changes)
    ]


def _lines(store: Store, id: str) -> dict[str, AuditEntry]:
    """For each operation, the last line of the audit record that names a memory."""
    return {line.operation: line for line in reversed(store.audit(id=id, limit=1000).entries)}


def _event(id: str, memory_id: str, name: str) -> dict[str, Any]:
    return {
        "id": id,
        "memory_id": memory_id,
        "old_memory": None,
        "new_memory": None,
        "event": name,
        "created_at": None,
        "updated_at": None,
        "is_deleted": name == "DELETE",
        "actor_id": None,
        "role": None,
    }
