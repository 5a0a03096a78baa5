"""Runs scenarios/ through `Store` and `AsyncStore`. Its README gives the format."""

import asyncio
import json
import re
from datetime import datetime

import pytest

from brain_memory import AsyncStore, BrainError, Store
from support import ROOT, Letters

SCENARIOS = sorted((ROOT / "scenarios").glob("*.json"))
assert SCENARIOS


def child(value, key):
    if isinstance(value, list):
        return value[int(key)]
    return value[key] if isinstance(value, dict) else getattr(value, key)


def resolve(value, kept):
    """Replaces references with what they stand for, and times with `datetime`."""
    if isinstance(value, list):
        return [resolve(item, kept) for item in value]
    if isinstance(value, dict):
        return {k: item if k == "metadata" else resolve(item, kept) for k, item in value.items()}
    if isinstance(value, str) and value.startswith("$"):
        for key in value[1:].split("."):
            kept = child(kept, key)
        return kept
    if isinstance(value, str) and re.fullmatch(r"[\d-]{10}T[\d:.]+Z", value):
        fraction = ".%f" if "." in value else ""
        return datetime.strptime(value, f"%Y-%m-%dT%H:%M:%S{fraction}%z")
    return value


def assert_holds(actual, expected, place):
    if isinstance(expected, dict) and not place.endswith(".metadata"):
        for key, item in expected.items():
            assert_holds(child(actual, key), item, f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), place
        for index, item in enumerate(expected):
            assert_holds(actual[index], item, f"{place}.{index}")
    else:
        assert actual == expected, place


def play(scenario, store, finish):
    kept = {"scratch": f"{store.path}.scratch"}
    for index, step in enumerate(json.loads(scenario.read_text(encoding="utf-8"))["steps"]):
        arguments = resolve(step["args"], kept)
        method = getattr(store.as_actor(step["as"]) if "as" in step else store, step["op"])
        if "error" in step:
            with pytest.raises(BrainError) as raised:
                finish(method(**arguments))
            assert raised.value.kind == step["error"], f"step {index}"
            continue
        answer = finish(method(**arguments))
        assert_holds(answer, resolve(step.get("expect", {}), kept), f"step {index}")
        kept[step.get("name")] = answer


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.stem)
def test_scenario(scenario, path):
    with Store(path, embedder=Letters()) as store:
        play(scenario, store, lambda answer: answer)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.stem)
def test_scenario_under_asyncio(scenario, path):
    store = asyncio.run(AsyncStore.open(path, embedder=Letters()))
    play(scenario, store, asyncio.run)
    asyncio.run(store.close())
