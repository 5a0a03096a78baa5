"""The `brain` command, from its help, and the tools that its MCP server lists."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any

from built import RELEASE

ENTRY = re.compile(r"^ {2,6}(\S.*?)(?: {2,}|$)(.*(?:\n {7,}.*)*)", re.MULTILINE)
NOTE = re.compile(r"\[(?:env|possible values|alias|aliases): [^\]]*\]")


def lines() -> Iterator[str]:
    yield from _command(["brain"], set())
    yield from _tools("mcp")
    yield from _tools("mcp", "--compat")


def _run(*arguments: str, given: str = "") -> str:
    # Help shows the values of variables, so it gets none of the caller's.
    with tempfile.TemporaryDirectory() as home:
        environment = {"HOME": home, "BRAIN_MODEL": "none"} if given else {}
        command = [str(RELEASE / "brain"), *arguments]
        return subprocess.check_output(command, input=given, env=environment, text=True, timeout=60)


def _command(words: list[str], inherited: set[str]) -> Iterator[str]:
    """A flag that a command has from its parent is listed only there."""
    name = " ".join(words)
    page = _run(*words[1:], "-h").partition("Usage: ")[2]
    usage, *sections = page.split("\n\n")
    yield from (line.strip() for line in usage.splitlines())
    flags: set[str] = set()
    children: list[str] = []
    for section in sections:
        for entry, words_of_help in ENTRY.findall(section):
            notes = NOTE.findall(" ".join(words_of_help.split()))
            if section.startswith("Commands:"):
                children.append(entry)
                yield from (f"{name} {entry}: {note}" for note in notes)
            # The usage line has the positional arguments, but not their values.
            elif entry.startswith("-") or notes:
                flags.add(" ".join([entry, *notes]))
    yield from (f"{name}: {flag}" for flag in flags - inherited)
    for child in children:
        if child != "help":
            yield from _command([*words, child], inherited | flags)


def _tools(*arguments: str) -> Iterator[str]:
    client = {"name": "snapshot", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    given = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
    answer = json.loads(_run(*arguments, given=given).splitlines()[-1])
    for tool in answer["result"]["tools"]:
        name = f"{' '.join(arguments)} tool {tool['name']}"
        yield name
        yield from _fields(name, tool["inputSchema"])
        yield from _fields(f"{name} -> answer", tool.get("outputSchema", {}))


def _fields(name: str, schema: dict[str, Any]) -> Iterator[str]:
    for field, value in schema.get("properties", {}).items():
        mark = "" if field in schema.get("required", ()) else "?"
        item = value.get("items", value)
        shape = {key: item[key] for key in item.keys() - {"description", "properties", "required"}}
        many = "list of " if "items" in value else ""
        yield f"{name}.{field}{mark}: {many}{json.dumps(shape, sort_keys=True)}"
        yield from _fields(f"{name}.{field}", item)
