"""For each language, how samples are joined into a program, and the commands that check it."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from built import RELEASE, ROOT, SWIFT_BUILD, SWIFT_IMPORTS, TARGET

Commands = list[list[str]]
HERE = Path(__file__).parent
SWIFT = str(ROOT / ".ci/swift")
# Commands that install, build or test, and the repository's scripts. The rest of CI does that work.
BUILDS = re.compile(
    r"^(?:(?:\w+=\S+ )*cargo (?!run )|cd brain-node|npm |pip |swift |[\w.-]+/\w).*", re.M
)
EXAMPLE_ID = re.compile(r"\b(?=[a-z]*\d)[0-9a-z]{16}\b")


@dataclass(frozen=True)
class Language:
    suffix: str
    join: Callable[[list[str]], str]
    """Takes what is given and then the samples."""
    commands: dict[str, Callable[[Path], Commands]]
    """For each mark, the commands that check the program at a path."""


def _nested(parts: list[str], opening: str, imports: str) -> str:
    """Each part is in the scope of those before it, and may declare their names again."""
    pattern = re.compile(imports, re.MULTILINE)
    hoisted = dict.fromkeys(line for part in parts for line in pattern.findall(part))
    bodies = "".join(f"{opening}\n{pattern.sub('', part)}\n" for part in parts)
    return "\n".join([*hoisted, bodies + "}" * len(parts)])


def _rust(parts: list[str]) -> str:
    scopes = "".join(f"{{\n{part}\n{'main()?;' if 'fn main(' in part else ''}" for part in parts)
    body = scopes + "}" * len(parts)
    return f"fn main() -> Result<(), Box<dyn std::error::Error>> {{ {body} Ok(()) }}"


def _rustc(path: Path, *more: str) -> list[str]:
    crates = [
        f"--extern={name}={RELEASE}/lib{name}.rlib" for name in ("brain_core", "brain_models")
    ]
    search = f"-Ldependency={RELEASE}/deps"
    return ["rustc", "--edition=2024", "-Aunused", search, *crates, *more, str(path)]


def _node(path: Path) -> Commands:
    modules = path.parent / "node_modules"
    modules.mkdir()
    (modules / "brain-memory").symlink_to(ROOT / "brain-node")
    (modules / "ai").symlink_to(ROOT / "brain-node/node_modules/ai")
    return [["node", str(path)]]


def _mypy(path: Path) -> Commands:
    options = ["--check-untyped-defs", f"--cache-dir={TARGET}/binding-tools/mypy-samples"]
    return [[sys.executable, "-m", "mypy", *options, str(path)]]


def _swift(path: Path) -> Commands:
    objects = [
        str(one)
        for name in ("Memory", "Native")
        for one in SWIFT_BUILD.glob(f"Brain{name}.build/*.o")
    ]
    library = str(ROOT / "brain-swift/lib")
    linking = ["-L", library, "-lbrain_swift", "-Xlinker", "-rpath", "-Xlinker", library]
    return [[*_swiftc(path), *objects, *linking, "-o", "main"], [SWIFT, "./main"]]


def _swiftc(path: Path) -> list[str]:
    cache = ["-module-cache-path", str(SWIFT_BUILD / "ModuleCache")]
    return [SWIFT, "swiftc", str(path), "-suppress-warnings", *SWIFT_IMPORTS, *cache]


def _shell(parts: list[str]) -> str:
    text = BUILDS.sub(r"never_run() { \g<0>\n}", "\n".join(parts))
    return (HERE / "commands.sh").read_text(encoding="utf-8") + EXAMPLE_ID.sub('"$id"', text)


LANGUAGES = {
    "js": Language(
        "mjs",
        lambda parts: _nested(parts, "{", r"^import .*"),
        {"": _node},
    ),
    "python": Language(
        "py",
        "\n".join,
        {
            "": lambda path: [[sys.executable, str(HERE / "awaiting.py"), str(path)]],
            "no_run": _mypy,
        },
    ),
    "rust": Language(
        "rs",
        _rust,
        {
            "": lambda path: [_rustc(path), ["./main"]],
            "no_run": lambda path: [_rustc(path, "--emit=metadata")],
        },
    ),
    "sh": Language("sh", _shell, {"": lambda path: [["bash", str(path)]]}),
    "swift": Language(
        "swift",
        lambda parts: _nested(parts, "do {", r"^import .*"),
        {
            "": _swift,
            "no_run": lambda path: [[*_swiftc(path), "-typecheck"]],
            "parse_only": lambda path: [[SWIFT, "swiftc", "-parse", str(path)]],
        },
    ),
}
