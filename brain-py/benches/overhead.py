"""Python's side of `cargo xtask overhead`."""

import os
import sys
import time
from typing import cast

from brain_memory import Mode, Store

with Store(os.environ["BRAIN_FILE"]) as store:
    print("ready", flush=True)
    for line in sys.stdin:
        word, *queries = line.rstrip("\n").split("\t")
        mode = cast(Mode, word)
        times = []
        for query in queries:
            start = time.perf_counter_ns()
            recalled = store.recall(query, mode=mode)
            times.append(time.perf_counter_ns() - start)
            if recalled.mode != mode:
                sys.exit(f"the recall was not {mode}: {recalled.notices}")
        print(*times, flush=True)
