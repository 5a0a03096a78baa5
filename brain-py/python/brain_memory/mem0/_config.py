"""What a mem0 configuration means for Brain: which file, and which collection in it."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .._adapters.opening import default_path
from ..errors import InvalidInputError

_UNUSED = ("llm", "embedder", "reranker", "graph_store", "custom_instructions")


@dataclass(frozen=True)
class Config:
    path: str | os.PathLike[str]
    collection: str
    options: Mapping[str, Any]


def read_config(config: object) -> Config:
    """Takes a dict, or mem0's own `MemoryConfig`."""
    if hasattr(config, "model_dump"):
        config = config.model_dump(exclude_unset=True, warnings=False)
    sections = _section(config, "the configuration")
    vectors = _section(sections.get("vector_store"), "vector_store")
    vectors = _section(vectors.get("config"), "vector_store.config")
    options = _section(sections.get("brain"), "brain")
    if unused := [name for name in _UNUSED if sections.get(name)]:
        logging.getLogger("brain_memory").info("Brain does not use %s", ", ".join(unused))
    path = options.pop("path", None) or _beside(
        vectors.get("path"), sections.get("history_db_path")
    )
    return Config(path, vectors.get("collection_name") or "mem0", options)


def _section(value: object, name: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InvalidInputError(f"{name} must be a dict, not {type(value).__name__}")
    return dict(value or {})


def _beside(*places: str | os.PathLike[str] | None) -> str:
    """Configurations that kept their data apart still do, and mem0's own files are left alone."""
    for place in places:
        if place and place != ":memory:":
            return f"{os.path.abspath(os.path.expanduser(place))}.brain"
    return default_path()
