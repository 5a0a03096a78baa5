"""Two ways for a model to reach its user's memories: by tools, and in its instructions."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agents import Tool, function_tool
from agents.run import CallModelData, ModelInputData

from .._adapters.opening import StoreOrPath, checked_user, open_store
from .._adapters.text import digest, searchable, words_of
from ..types import Filter
from ._session import WORDS


def memory_tools(
    store: StoreOrPath | None = None,
    *,
    user: str = "self",
    agent: str = "assistant",
    project: str | None = None,
    max_tokens: int | None = None,
) -> list[Tool]:
    """`search_memory` and `save_memory`, bound to one user. What the model saves is `learned`."""
    user, opened = checked_user(user), open_store(store)

    @function_tool
    async def search_memory(query: str) -> str:
        """Looks up what is remembered of the user and of earlier conversations.

        Args:
            query: A question or some keywords. It may name a time, such as "last week".
        """
        block = await asyncio.to_thread(
            opened.context, query=query, brain=user, project=project, max_tokens=max_tokens
        )
        return block.text or "Nothing is remembered about that."

    @function_tool
    async def save_memory(text: str) -> str:
        """Remembers a lasting fact or preference for later conversations.

        Args:
            text: One statement that stands alone, as the user would say it: "I live in Ghent".
        """
        saved = await asyncio.to_thread(
            opened.remember, text, brain=user, agent=agent, project=project, layer="learned"
        )
        if saved.memory.review:
            return "Saved as unconfirmed, until the user reviews it."
        return "Already known." if saved.outcome in ("duplicate", "reinforced") else "Saved."

    return [search_memory, save_memory]


def inject_memory(
    store: StoreOrPath | None = None,
    *,
    user: str = "self",
    project: str | None = None,
    max_tokens: int | None = None,
) -> Callable[[CallModelData[Any]], Awaitable[ModelInputData]]:
    """A `call_model_input_filter` that adds what bears on the last message to the instructions."""
    user, opened = checked_user(user), open_store(store)

    async def add_memories(call: CallModelData[Any]) -> ModelInputData:
        given = call.model_data
        items: Sequence[Mapping[str, Any]] = given.input
        said = (words_of(item.get("content")) for item in items[::-1] if item.get("role") == "user")
        last = next(said, "")
        block = await asyncio.to_thread(
            opened.context,
            query=searchable(last, "") or None,
            brain=user,
            project=project,
            max_tokens=max_tokens,
            # A session has stored the message by now, and it would be its own best match.
            filter=Filter(metadata={WORDS: {"ne": digest(last)}}),
        )
        instructions = "\n\n".join(filter(None, [given.instructions, block.text]))
        return replace(given, instructions=instructions or None)

    return add_memories
