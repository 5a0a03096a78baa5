"""The Swift module, from its symbol graph."""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from built import SWIFT_IMPORTS

# Debian keeps the extractor beside the real compiler, off the path.
EXTRACT = """
exec "$(dirname "$(realpath "$(command -v swiftc)")")/swift-symbolgraph-extract" "$@"
"""


def lines() -> Iterator[str]:
    about = json.loads(subprocess.check_output([".ci/swift", "swiftc", "-print-target-info"]))
    with tempfile.TemporaryDirectory() as folder:
        options = ["-module-name", "BrainMemory", "-target", about["target"]["triple"]]
        options += ["-skip-synthesized-members", "-output-dir", folder, *SWIFT_IMPORTS]
        subprocess.run([".ci/swift", "sh", "-c", EXTRACT, "sh", *options], check=True)
        graphs = [json.loads(path.read_bytes()) for path in Path(folder).iterdir()]

    for graph in graphs:
        protocols: defaultdict[str, set[str]] = defaultdict(set)
        for link in graph["relationships"]:
            if link["kind"] == "conformsTo":
                protocols[link["source"]].add(link.get("targetFallback", "").rpartition(".")[2])
        for symbol in graph["symbols"]:
            name = ".".join(symbol["pathComponents"]).partition("(")[0]
            declaration = "".join(part["spelling"] for part in symbol["declarationFragments"])
            adopted = ", ".join(sorted(protocols[symbol["identifier"]["precise"]] - {""}))
            yield f"{name}: {' '.join(declaration.split())}" + (f": {adopted}" if adopted else "")
