"""Whatever goes wrong is an ordinary exception."""

import math
import pickle
from datetime import datetime

import pytest

from brain_memory import (
    BrainError,
    ClosedError,
    CorruptError,
    InvalidInputError,
    ModelError,
    NotFoundError,
    Store,
)
from support import Letters

CYCLE = {}
CYCLE["self"] = CYCLE


@pytest.mark.parametrize(
    "arguments",
    [
        {"text": 5},
        {"text": None},
        {"text": b"bytes"},
        {"text": "lone \ud800"},
        {"kind": "gossip"},
        {"tags": "not a list"},
        {"confidence": math.nan},
        {"confidence": "high"},
        {"valid_from": "soon"},
        {"valid_from": datetime.min},
        {"metadata": {"x": math.inf}},
        {"metadata": {"x": object()}},
        {"metadata": {"\udfff": 1}},
        {"metadata": CYCLE},
        {"evidence": [{"identifier": "x"}]},
    ],
    ids=ascii,
)
def test_a_bad_argument_is_invalid_input_and_stores_nothing(store, arguments):
    with pytest.raises(InvalidInputError):
        store.remember(**{"text": "fine", **arguments})
    assert store.stats().memories == 0


def test_a_wrong_type_is_named(store):
    with pytest.raises(InvalidInputError, match="limit"):
        store.recall("tea", limit="ten")


@pytest.mark.parametrize(
    "options",
    [
        {"threads": -1},
        {"cache_bytes": "lots"},
        {"busy_timeout": math.nan},
        {"time_zone": "Nowhere/Land"},
        {"time_zone": "\ud800"},
        {"model_folder": 5},
        {"embedder": len},
        {"embedder": Letters(), "no_model": True},
        {"on_progress": "print"},
    ],
    ids=lambda options: "-".join(options),
)
def test_a_bad_option_is_invalid_input_and_creates_nothing(path, options):
    with pytest.raises(InvalidInputError):
        Store(path, **options)
    assert not path.exists()


def test_a_missing_model_folder_is_a_model_error(path):
    with pytest.raises(ModelError, match="absent"):
        Store(path, model_folder=path.parent / "absent")


def test_errors_are_standard_exceptions_too_and_pickle(store):
    with pytest.raises(LookupError) as raised:
        store.get("nothing")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), copy.kind, str(copy)) == (NotFoundError, "not_found", str(raised.value))


def test_a_closed_store_says_so(path):
    with Store(path, no_model=True) as store:
        store.remember("I like tea")
    store.close()
    with pytest.raises(ClosedError):
        store.recall("tea")


def test_a_file_that_is_not_a_brain_is_refused_and_left_alone(path):
    path.write_text("a shopping list")
    with pytest.raises(CorruptError):
        Store(path)
    assert path.read_text() == "a shopping list"


def test_damage_that_makes_the_storage_engine_panic_is_an_error(store):
    store.remember("I like tea")
    store.suspend()
    sound = store.path.read_bytes()
    store.path.write_bytes(sound[:4096].ljust(len(sound), b"\xa5"))
    with pytest.raises(BrainError):
        store.recall("tea")


def test_a_narrowed_handle_cannot_widen_itself_or_close_the_file(store):
    with store.as_actor("agent:a") as agent:
        assert (agent.actor, store.actor) == ("agent:a", None)
        for actor, kind in [("person:mei", "denied"), ("nobody", "invalid_input"), (7, "invalid_input")]:
            with pytest.raises(BrainError) as raised:
                agent.as_actor(actor)
            assert raised.value.kind == kind
    assert store.stats().memories == 0
