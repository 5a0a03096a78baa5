"""Where `.ci/bindings` leaves what it builds. The working directory is the repository's root."""

import os
from pathlib import Path

ROOT = Path.cwd()
TARGET = Path(os.environ["CARGO_TARGET_DIR"])
RELEASE = TARGET / "release"
SWIFT_BUILD = ROOT / "brain-swift/.build/debug"
SWIFT_IMPORTS = ["-I", f"{SWIFT_BUILD}/Modules", "-I", f"{ROOT}/brain-swift/Sources/BrainFFI"]
