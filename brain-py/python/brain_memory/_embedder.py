"""Embedders that hosts bring."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import Protocol

from .errors import InvalidInputError


class Embedder(Protocol):
    """Turns texts into vectors, in place of the built-in model.

    It may be called from any thread. If it also has `embed_query(query)`, returning one vector,
    queries go there. An exception from either fails the call with `ModelError`.
    """

    @property
    def identity(self) -> str:
        """Names the model and its version. When it changes, a brain is embedded again."""

    def embed(self, texts: list[str], /) -> Iterable[Iterable[float]]:
        """One vector per text, in order and all of one length. A NumPy array will do."""


class Adapter:
    """Gives any `Embedder` the one shape that the native module calls."""

    def __init__(self, embedder: Embedder) -> None:
        embed = getattr(embedder, "embed", None)
        if not isinstance(getattr(embedder, "identity", None), str) or not callable(embed):
            raise InvalidInputError("an embedder needs a string `identity` and an `embed` method")
        if inspect.iscoroutinefunction(embed):
            raise InvalidInputError("`embed` cannot be async: it is called from a thread")
        self.identity = embedder.identity
        self._embedder = embedder

    def embed(self, texts: list[str]) -> list[list[float]]:
        return [list(vector) for vector in self._embedder.embed(texts)]

    def embed_query(self, query: str) -> list[float]:
        if embed_query := getattr(self._embedder, "embed_query", None):
            return list(embed_query(query))
        [vector] = self.embed([query])
        return vector
