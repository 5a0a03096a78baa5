"""Chat models that hosts bring or point to."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, field
from typing import Protocol

from .errors import InvalidInputError


class ChatModel(Protocol):
    """A language model that proposes facts, summaries and profiles during `maintain`.

    It may be called from any thread.
    """

    @property
    def name(self) -> str:
        """Names the model. It is recorded with what the model proposed."""

    def complete(self, messages: list[dict[str, str]], max_tokens: int, /) -> str:
        """The assistant's next message. Each of `messages` has a `role` and a `content`."""


@dataclass(frozen=True)
class ChatEndpoint:
    """A server with OpenAI's chat completions API, such as Ollama or llama.cpp."""

    base_url: str = field(repr=False)
    """What comes before `/chat/completions`, such as `http://localhost:11434/v1`."""
    model: str
    """The model's name on the server."""
    api_key: str | None = field(default=None, repr=False)
    """Sent as a bearer token."""
    timeout: float = 60
    """Seconds that one attempt may take."""


class ChatAdapter:
    """Gives any `ChatModel` the one shape that the native module calls."""

    def __init__(self, model: ChatModel) -> None:
        complete = getattr(model, "complete", None)
        if not isinstance(getattr(model, "name", None), str) or not callable(complete):
            raise InvalidInputError("a chat model needs a string `name` and a `complete` method")
        if inspect.iscoroutinefunction(complete):
            raise InvalidInputError("`complete` cannot be async: it is called from a thread")
        self.name = model.name
        self._model = model

    def complete(self, pairs: list[tuple[str, str]], max_tokens: int) -> str:
        messages = [{"role": role, "content": content} for role, content in pairs]
        return self._model.complete(messages, max_tokens)
