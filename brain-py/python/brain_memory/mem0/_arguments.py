"""Checks mem0's arguments, and puts each in one form."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timezone
from typing import Any

from .._adapters.text import words_of
from .._wire import parse_time
from ..errors import InvalidInputError
from ._items import OWN_FIELDS, SCOPES


@dataclass(frozen=True)
class Message:
    role: str
    text: str
    name: str | None = None


def scope_id(name: str, value: object) -> str:
    text = "" if value is None else str(value).strip()
    if len(text.split()) != 1:
        raise InvalidInputError(f"Invalid {name}: it cannot be empty or hold white space")
    return text


def scope_of(*ids: object) -> dict[str, str]:
    """Those of the user, the agent and the run that are given."""
    given = zip(SCOPES, ids, strict=True)
    return {name: scope_id(name, value) for name, value in given if value is not None}


def own_metadata(metadata: object) -> dict[str, Any]:
    """Metadata cannot move a memory to someone else."""
    if metadata is not None and not isinstance(metadata, Mapping):
        raise InvalidInputError(f"metadata must be a dict, not {type(metadata).__name__}")
    reserved = (*SCOPES, "actor_id", "updated_at", *OWN_FIELDS)
    return {name: value for name, value in (metadata or {}).items() if name not in reserved}


def messages_of(given: object) -> list[Message]:
    """The messages that say something, without the system's."""
    if isinstance(given, str):
        given = {"role": "user", "content": given}
    messages = [given] if isinstance(given, Mapping) else given
    if not isinstance(messages, list) or not all(isinstance(one, Mapping) for one in messages):
        raise InvalidInputError("messages must be a string, a dict or a list of dicts")
    said = (
        Message(one["role"], words_of(one.get("content")), one.get("name") or None)
        for one in messages
        if one.get("role") not in (None, "system")
    )
    return [message for message in said if message.text.strip()]


def count_of(top_k: object) -> int:
    if not isinstance(top_k, int) or isinstance(top_k, bool) or top_k < 0:
        raise InvalidInputError(f"top_k is {top_k!r}; it must be a whole number, 0 or more")
    return top_k


def threshold_of(threshold: object) -> float:
    if threshold is None:
        return 0.0
    if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise InvalidInputError(f"threshold is {threshold!r}; it must be from 0 to 1")
    return threshold


def as_instant(value: object) -> datetime | None:
    """A time, a date or an ISO 8601 string, in UTC unless it says otherwise."""
    try:
        value = parse_time(value) if isinstance(value, str) else value
    except ValueError:
        return None
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=timezone.utc)
    return datetime.combine(value, time(), timezone.utc) if isinstance(value, date) else None


def instant_of(name: str, value: object) -> datetime | None:
    """As `as_instant`, and Unix seconds too. Only `None` gives `None`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        try:
            return datetime.fromtimestamp(value, timezone.utc)
        except (ValueError, OverflowError, OSError):
            pass
    elif (instant := as_instant(value)) or value is None:
        return instant
    raise InvalidInputError(f"{name} is {value!r}; give Unix seconds, a datetime or ISO 8601")


def expiry_of(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, date):
        return value.isoformat()[:10]
    try:
        return date.fromisoformat(str(value)).isoformat()
    except ValueError:
        raise InvalidInputError(f"expiration_date is {value!r}; give YYYY-MM-DD") from None
