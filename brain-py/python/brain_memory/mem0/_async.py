"""mem0's `AsyncMemory`."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Callable, Coroutine, Generator, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from .._adapters.opening import StoreOrPath
from ._memory import Memory

if TYPE_CHECKING:
    from typing_extensions import Self

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def _in_thread(
    method: Callable[Concatenate[Memory, _Arguments], _Answer],
) -> Callable[Concatenate[AsyncMemory, _Arguments], Coroutine[Any, Any, _Answer]]:
    @functools.wraps(method)
    async def call(
        self: AsyncMemory, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        return await asyncio.to_thread(method, self._memory, *args, **kwargs)

    return call


class AsyncMemory:
    """`Memory`, with coroutines that run on the loop's default executor."""

    def __init__(self, config: object = None, *, store: StoreOrPath | None = None) -> None:
        self._memory = Memory(config, store=store)
        self.store = self._memory.store

    @classmethod
    def from_config(cls, config_dict: Mapping[str, Any]) -> Self:
        """The result may be awaited, as mem0 1.x required."""
        return cls(config_dict)

    def __await__(self) -> Generator[None, None, Self]:
        yield from ()
        return self

    add = _in_thread(Memory.add)
    search = _in_thread(Memory.search)
    get = _in_thread(Memory.get)
    get_all = _in_thread(Memory.get_all)
    update = _in_thread(Memory.update)
    delete = _in_thread(Memory.delete)
    delete_all = _in_thread(Memory.delete_all)
    history = _in_thread(Memory.history)
    reset = _in_thread(Memory.reset)

    def close(self) -> None:
        self._memory.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await asyncio.to_thread(self.close)
