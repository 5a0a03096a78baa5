"""The Node package, from the declarations that tsc has emitted."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path("brain-node")
# tsc starts each statement in the first column, and indents a member by four spaces.
STATEMENT = re.compile(r"^\w.*(?:\n[ }].*)*", re.MULTILINE)
MEMBER = re.compile(r"^ {4}[^ }].*(?:\n {4}[ }].*)*", re.MULTILINE)
DECLARATION = re.compile(r"(?:export )?(?:declare )?(?:abstract )?(\w+) (\w+)(.*)", re.DOTALL)
RE_EXPORT = re.compile(r'export (?:type )?(?:\*|\{(.*)\}) from "(.*)\.js";')


def lines() -> Iterator[str]:
    exports = json.loads((PACKAGE / "package.json").read_text(encoding="utf-8"))["exports"]
    for entry, files in exports.items():
        if isinstance(files, dict):
            prefix = f"{entry}/".removeprefix("./")
            yield from (prefix + line for line in _module(PACKAGE / files["require"]["types"]))


def _statements(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return STATEMENT.findall(re.sub(r" */\*\*.*?\*/\n", "", text, flags=re.DOTALL))


def _module(path: Path, wanted: list[str] | None = None) -> Iterator[str]:
    for statement in _statements(path):
        if again := RE_EXPORT.fullmatch(statement):
            names = re.findall(r"(\w+)\s*(?:,|$)", again[1]) if again[1] else None
            yield from _module(path.parent / f"{again[2]}.d.ts", names)
        elif statement.startswith("export") and (found := DECLARATION.fullmatch(statement)):
            sort, name, rest = found.groups()
            if wanted is None or name in wanted:
                yield from _declaration(path, sort, name, rest)


def _declaration(path: Path, sort: str, name: str, rest: str) -> Iterator[str]:
    if sort in ("class", "interface"):
        head = rest.partition("{\n")[0]
        yield _flat(f"{name}: {sort}{head}")
        yield from (f"{name}.{member}" for member in _members(rest))
        # What a class inherits from one that is not exported is public through it.
        if base := re.search(r"extends (\w+)", head):
            source = rf'import .*\b{base[1]}\b.* from "(\..*)\.js";'
            if imported := re.search(source, "\n".join(_statements(path))):
                inherited = _module(path.parent / f"{imported[1]}.d.ts", [base[1]])
                yield from (
                    name + one.removeprefix(base[1])
                    for one in inherited
                    if one.startswith(f"{base[1]}.")
                )
    elif re.fullmatch(r' = "\w+"( \| "\w+")*;', rest):
        yield from (f"{name} = {choice}" for choice in re.findall(r'"\w+"', rest))
    else:
        yield _flat(name + rest)


def _members(body: str) -> Iterator[str]:
    for member in map(_flat, MEMBER.findall(body)):
        if not member.startswith(("#", "private ", "protected ")):
            # The name goes first, so that lines sort by it.
            yield re.sub(r"^(readonly|static) (.*)", r"\2 (\1)", member)


def _flat(text: str) -> str:
    return " ".join(text.split()).removesuffix(";").replace("types.", "")
