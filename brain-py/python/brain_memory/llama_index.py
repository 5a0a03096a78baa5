"""A LlamaIndex memory block. It needs the extra `brain-memory[llama-index]`.

memory = Memory.from_defaults(memory_blocks=[BrainMemoryBlock(store=store, user="mei")])
"""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any

from llama_index.core.llms import ChatMessage, MessageRole
from llama_index.core.memory import BaseMemoryBlock
from pydantic import ConfigDict, Field, PrivateAttr

from ._adapters.opening import checked_user, open_store
from ._adapters.text import digest, searchable
from ._store import Store

__all__ = ["BrainMemoryBlock"]


class BrainMemoryBlock(BaseMemoryBlock[str]):
    """Gives the model what bears on the last message, and learns from the conversation.

    Attributes:
        store: An open store or a file. The default is the `brain` command's file.
        user: Whose brain it reads and writes.
        agent: The agent that is recorded as having captured the conversation.
        project: The project that it belongs to.
        max_tokens: The block's budget.
    """

    # A misspelt `user` would put everyone in one brain.
    model_config = ConfigDict(extra="forbid")

    name: str = "brain"
    store: Any = Field(default=None, exclude=True)
    user: str = "self"
    agent: str | None = None
    project: str | None = None
    max_tokens: int | None = None
    _opened: Store = PrivateAttr()

    def model_post_init(self, context: object, /) -> None:
        checked_user(self.user)
        self._opened = open_store(self.store)

    async def _aget(self, messages: list[ChatMessage] | None = None, **block_kwargs: Any) -> str:
        messages = messages or []
        said = (one.content or "" for one in reversed(messages) if one.role == MessageRole.USER)
        block = await asyncio.to_thread(
            self._opened.context,
            query=searchable(next(said, ""), "") or None,
            brain=self.user,
            project=self.project,
            max_tokens=self.max_tokens,
        )
        # LlamaIndex puts only what overflows its window, so a short chat is taken from here.
        if self.accept_short_term_memory:
            await asyncio.to_thread(self._capture, messages, block_kwargs.get("session_id"))
        return block.text

    async def _aput(self, messages: list[ChatMessage]) -> None:
        await asyncio.to_thread(self._capture, messages, None)

    def _capture(self, messages: Sequence[ChatMessage], session_id: str | None) -> None:
        """A message is offered many times, and its id has it stored once."""
        repeats: Counter[str] = Counter()
        for message in messages:
            text = searchable(message.content or "", "")
            if not text or message.role not in (MessageRole.USER, MessageRole.ASSISTANT):
                continue
            session = session_id or message.additional_kwargs.get("session_id")
            mark = digest(session, message.role.value, text)
            repeats[mark] += 1
            self._opened.encode(
                *((text, "") if message.role == MessageRole.USER else ("", text)),
                brain=self.user,
                agent=self.agent,
                project=self.project,
                session=session,
                source_id=f"llama-index/{mark}/{repeats[mark]}",
            )
