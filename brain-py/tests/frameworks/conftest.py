"""The frameworks run for real, with scripted models, and may contact no host."""

import os
import socket
import tempfile

import pytest

from brain_memory import Store

# The frameworks read these as they are imported.
_MEM0_HOME = tempfile.TemporaryDirectory()
os.environ |= {
    "MEM0_DIR": _MEM0_HOME.name,
    "MEM0_TELEMETRY": "False",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    tried = []

    def refuse(*arguments, **_):
        tried.append(arguments)
        raise OSError("the tests use no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert not tried


@pytest.fixture
def real_store(path):
    """With the real encoder, for tests of what is found by meaning."""
    with Store(path) as store:
        yield store
