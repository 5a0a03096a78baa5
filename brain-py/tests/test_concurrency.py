"""Threads, asyncio and fork."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from brain_memory import AsyncStore, ClosedError, Store
from support import PATIENCE, Letters, run_python


def test_threads_share_a_store(store):
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda n: store.remember(f"note {n}").memory.id, range(40)))
    assert {memory.id for memory in store.list().memories} == ids
    assert len(ids) == 40


def test_other_threads_run_during_a_call(path):
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    turns = [{"text": f"note {number}"} for number in range(2000)]
    interval = sys.getswitchinterval()
    with Store(path, no_model=True) as store:
        other.start()
        # Python now takes the GIL from no thread, so the other runs only if the call gives it up.
        sys.setswitchinterval(PATIENCE)
        try:
            go.set()
            store.ingest(turns)
            assert ran.is_set()
        finally:
            sys.setswitchinterval(interval)
            other.join()


def test_the_loop_runs_during_an_async_call(path):
    async def main():
        loop = asyncio.get_running_loop()

        class NeedsTheLoop(Letters):
            def embed(self, texts):
                asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop).result(PATIENCE)
                return super().embed(texts)

        async with AsyncStore(path, embedder=NeedsTheLoop()) as store:
            await asyncio.gather(*(store.remember(f"note {n}") for n in range(10)))
            await store.suspend()
            assert (await store.stats()).memories == 10
        with pytest.raises(ClosedError):
            await store.stats()

    asyncio.run(main())


def test_a_forked_child_is_told_to_reopen_and_can(path):
    program = """
        import os, sys, brain_memory
        store = brain_memory.Store(sys.argv[1])
        store.ingest([{"text": f"a note from the parent, number {n}"} for n in range(40)])
        if os.fork() == 0:
            try:
                store.recall("note")
            except brain_memory.ClosedError as error:
                print("fork" in str(error))
            del store
            with brain_memory.Store(sys.argv[1]) as own:
                own.ingest([{"text": f"My beagle is {n} years old"} for n in range(40)])
            sys.exit()
        print(os.wait()[1])
        store.remember("the parent still writes")
        recalled = store.recall("dog")
        print(recalled.mode, "beagle" in recalled.hits[0].memory.text)
    """
    assert run_python(program, path).split() == ["True", "0", "balanced", "True"]
