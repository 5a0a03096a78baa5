"""The `brain` command."""

import signal
import sys
from pathlib import Path

from ._native import run_command


def _launcher() -> list[str]:
    """The command line that starts this same command again."""
    script = Path(sys.argv[0])
    # Unlike `-m`, the installed script imports nothing from the working directory.
    if script.stem == "brain":
        return [str(script.absolute())]
    return [sys.executable, "-m", "brain_memory"]


def main() -> int:
    # Python's own handler would not run until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["brain", *sys.argv[1:]], _launcher())


if __name__ == "__main__":
    sys.exit(main())
