"""What the tests share."""

import string
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# No test measures time. This only turns a hang into a failure.
PATIENCE = 300


class Letters:
    """The embedder that scenarios/README.md describes."""

    identity = "letters"

    def embed(self, texts):
        return [[text.lower().count(letter) for letter in string.ascii_lowercase] for text in texts]


def run_python(program, *arguments):
    """Runs `program` in a new interpreter, checks that it succeeds, and returns what it printed."""
    command = [sys.executable, "-c", textwrap.dedent(program), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout
