"""The example and the command, as a user runs them."""

import json
import subprocess
import sys

from brain_memory import Store, __version__
from support import PATIENCE, ROOT, run_python


def brain(*arguments, **options):
    command = [sys.executable, "-m", "brain_memory", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


def test_the_example_recalls_by_meaning_with_the_real_model():
    printed = run_python((ROOT / "brain-py/examples/quick_start.py").read_text())
    assert printed == (ROOT / "scenarios/quick_start.txt").read_text()


def test_the_command_reads_what_python_wrote(path):
    with Store(path, no_model=True) as store:
        memory = store.remember("I like tea").memory
    request = json.dumps({"op": "get", "args": {"id": memory.id}})
    answer = json.loads(brain("--file", path, "call", input=request + "\n").stdout)
    assert answer["ok"]["memory"]["text"] == "I like tea"


def test_the_commands_output_and_status_reach_the_shell():
    assert brain("--version").stdout.split() == ["brain", __version__]
    assert brain("no-such-command").returncode != 0
