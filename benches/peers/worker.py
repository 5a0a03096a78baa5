"""One peer in a process of its own, answering the driver's requests, one JSON line each.

Usage: worker.py SYSTEM STORE_FOLDER MODEL_FOLDER

Each peer is imported only when it is chosen, so that none is charged for another's memory.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from protocol import Store

if TYPE_CHECKING:
    from encoder import Encoder

Item = TypeVar("Item")
Answer = dict[str, list[Any]]


def load_encoder(models: Path) -> "Encoder":
    from encoder import MODEL_FILE, TOKENIZER_FILE, Encoder

    return Encoder(models / MODEL_FILE, models / TOKENIZER_FILE)


def open_store(system: str, folder: Path, models: Path) -> Store:
    if system == "chroma":
        from chroma_store import ChromaStore

        return ChromaStore(folder, load_encoder(models))
    if system == "mem0":
        from mem0_store import Mem0Store

        return Mem0Store(folder, load_encoder(models))
    if system in ("fts5", "hybrid"):
        from sqlite_store import SqliteStore

        return SqliteStore(folder, load_encoder(models) if system == "hybrid" else None)
    sys.exit(f"there is no system {system!r}")


def timed(items: Iterable[Item], work: Callable[[Item], list[str] | None]) -> Answer:
    seconds, found = [], []
    for item in items:
        start = time.perf_counter()
        ids = work(item)
        seconds.append(time.perf_counter() - start)
        found.append(ids or [])
    return {"seconds": seconds, "found": found}


def serve_encoder(encoder: "Encoder", requests: Iterable[Any]) -> Iterator[Answer]:
    """Only the model is timed: Python's share of tokenising and pooling is left out."""

    def run(inputs: Any) -> None:
        encoder.run(inputs)

    for request in requests:
        yield timed([encoder.tokenize(text) for text in request["encode"]], run)


def serve_store(store: Store, requests: Iterable[Any]) -> Iterator[Answer]:
    for request in requests:
        if "add" in request:
            yield timed(request["add"], store.add)
        else:
            yield timed(request["recall"]["queries"], store.recall)
    store.close()


def main(system: str, folder: Path, models: Path) -> None:
    # A library that prints must not break the protocol.
    channel, sys.stdout = sys.stdout, sys.stderr
    requests = map(json.loads, sys.stdin.buffer)
    if system == "onnx":
        answers = serve_encoder(load_encoder(models), requests)
    else:
        answers = serve_store(open_store(system, folder, models), requests)
    for answer in answers:
        print(json.dumps(answer), file=channel, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
