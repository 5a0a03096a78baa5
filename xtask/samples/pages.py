"""Finds the samples in a page of Markdown."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(
    r"^## (?P<heading>[^\n]*)"
    r"|^(?P<indent> *)```(?P<label>[^\n]*)\n(?P<fenced>.*?)^(?P=indent)```$"
    r"|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+)",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"(\w+=\S+ )*(alias|bench|brain|cargo|cd|jq|npm|pip|swift) |[\w.-]+/\w")
DATA = {"", "json", "jsonl", "text", "toml"}


@dataclass(frozen=True)
class Sample:
    section: str
    language: str
    mark: str
    code: str


def read(page: Path) -> Iterator[Sample]:
    section = ""
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if block["heading"]:
            section = "-".join(re.findall(r"\w+", block["heading"].lower()))
        code = textwrap.dedent(block["fenced"] or block["indented"] or "")
        language, _, mark = (block["label"] or "").partition(" ")
        if block["indented"] and COMMAND.match(code):
            yield Sample(section, "sh", "", code)
        elif language not in DATA:
            yield Sample(section, language, mark, code)


def promised(code: str) -> list[str]:
    """What the comments after calls that print say will be printed."""
    return re.findall(r"(?:print|println!|console\.log)\(.*\);? +(?:#|//) (.+)", code)
