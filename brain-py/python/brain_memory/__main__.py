"""The `brain` command."""

import signal
import sys
from pathlib import Path

from ._native import run_command


def _launcher() -> list[str]:
    """The command line that starts this same command again.

    Hooks run in any repository, so it should import nothing from the working directory.
    """
    script = Path(sys.argv[0])
    if script.stem == "brain":
        return [str(script.absolute())]
    safe_path = ["-P"] if sys.version_info >= (3, 11) else []
    return [sys.executable, *safe_path, "-m", "brain_memory"]


def main() -> int:
    # Python's own handler would not run until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["brain", *sys.argv[1:]], _launcher())


if __name__ == "__main__":
    sys.exit(main())
