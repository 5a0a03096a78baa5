"""What every generated dataclass shares."""

from __future__ import annotations

from dataclasses import Field, asdict, fields
from datetime import datetime
from typing import Any, ClassVar

# Types with so many fields that a full repr would hide the ones that matter.
_SUMMARIES = {
    "Memory": ("id", "text", "kind", "layer", "status"),
    "Hit": ("score", "memory"),
}


class Record:
    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def to_dict(self) -> dict[str, Any]:
        """A deep copy made of dicts and lists. Times stay `datetime`."""
        return asdict(self)

    def __repr__(self) -> str:
        name = type(self).__name__
        shown = _SUMMARIES.get(name) or [field.name for field in fields(self)]
        values = ((field, getattr(self, field)) for field in shown)
        parts = [f"{field}={_show(value)}" for field, value in values if value not in (None, [])]
        if name in _SUMMARIES:
            parts.append("...")
        return f"{name}({', '.join(parts)})"


def _show(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    return f"{value:.3g}" if isinstance(value, float) else repr(value)
