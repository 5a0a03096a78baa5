"""Remembers a fact, changes it, and recalls it by meaning.

Run it with `python quick_start.py`. The first run downloads the model.
"""

import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path

from brain_memory import Progress, Store, Turn


def show(progress: Progress) -> None:
    print(f"{progress.task}: {progress.done} of {progress.total}", end="\r", file=sys.stderr)


with (
    tempfile.TemporaryDirectory() as folder,
    Store(Path(folder) / "agent.brain", on_progress=show) as store,
):
    spring = datetime(2024, 3, 1, tzinfo=timezone.utc)
    store.remember("I build websites in React", key="stack", valid_from=spring)
    store.remember("I build websites in Svelte", key="stack")
    store.ingest([Turn("We adopted a beagle called Miso", speaker="user", session="monday")])

    for question in ["Which frontend framework?", "Any pets?"]:
        recalled = store.recall(question, limit=1)
        print(f"{question} {recalled.hits[0].memory.text} ({recalled.mode})")

    then = store.recall("Which frontend framework?", as_of="2024-06-01", limit=1)
    print(f"In June 2024: {then.hits[0].memory.text}")
