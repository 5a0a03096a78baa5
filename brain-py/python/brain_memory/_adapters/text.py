"""The text and the labels under which a framework's data is filed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping

# Embedding takes time in proportion to the text, and the whole value is kept in metadata anyway.
SEARCHED_CHARACTERS = 100_000


def digest(*parts: object) -> str:
    """A label that is short, is never masked, and differs whenever the parts do."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def searchable(text: str, stand_in: str) -> str:
    """A text that the store will take. `stand_in` is used where it would find nothing to keep."""
    if len(text) > SEARCHED_CHARACTERS:
        # Half a word might be half a credential, which could no longer be recognised.
        text = "".join(text[:SEARCHED_CHARACTERS].rsplit(None, 1)[:-1])
    if "<brain-memory>" in text:
        return f"{stand_in} {text}"
    # Rust counts as white space nothing that Python does not.
    return text if text.strip() else stand_in


def words_of(content: object) -> str:
    """The text of a chat message, whose content is a string or a list of parts."""
    if isinstance(content, str):
        return content
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") for part in parts if isinstance(part, Mapping))
    return " ".join(text for text in texts if isinstance(text, str))
