"""Python, Node and the command, on one file at once."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from brain_memory import Store
from support import ROOT

ROUNDS = 25
PEER = ROOT / "brain-node/test/support/peer.mjs"


def start(stack, *command):
    """Starts a process that speaks the protocol of `brain call`."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = stack.enter_context(subprocess.Popen(list(map(str, command)), **pipes))

    def call(operation, **arguments):
        print(json.dumps({"op": operation, "args": arguments}), file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        assert "ok" in answer, answer
        return answer["ok"]

    return call


@pytest.mark.skipif(not (ROOT / "brain-node/dist").exists(), reason="brain-node is not built")
def test_each_reads_what_the_others_wrote(path):
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(3))
        store = stack.enter_context(Store(path))
        peers = {
            "python": lambda name, **arguments: getattr(store, name)(**arguments).to_dict(),
            "node": start(stack, "node", PEER, path),
            "command": start(stack, sys.executable, "-m", "brain_memory", "--file", path, "call"),
        }

        for number in range(ROUNDS):
            texts = {name: f"Parcel {number} was sent by {name}" for name in peers}
            writes = [pool.submit(peers[name], "remember", text=texts[name]) for name in peers]
            ids = [write.result()["memory"]["id"] for write in writes]
            for call in peers.values():
                assert [call("get", id=id)["memory"]["text"] for id in ids] == [*texts.values()]

        for call in peers.values():
            recalled = call("recall", query="parcel", limit=100)
            assert (recalled["mode"], len(recalled["hits"])) == ("balanced", 3 * ROUNDS)
