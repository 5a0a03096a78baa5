"""What the driver sends, and what a store under test must do."""

from typing import Protocol, TypedDict

LIMIT = 10


class Turn(TypedDict):
    id: str
    session: str | None
    speaker: str | None
    at: str | None
    text: str


class Store(Protocol):
    def add(self, turns: list[Turn]) -> None:
        """Stores the turns, by the batch call if there is one."""

    def recall(self, query: str) -> list[str]:
        """Fetches the best `LIMIT` turns with their texts, and returns their ids."""

    def close(self) -> None: ...


def document(turn: Turn) -> str:
    """Brain indexes a turn with its speaker's name, so the peers get that too."""
    return f"{turn['speaker']}: {turn['text']}" if turn["speaker"] else turn["text"]


def metadata(turn: Turn) -> dict[str, str]:
    fields = {
        "turn": turn["id"],
        "session": turn["session"],
        "speaker": turn["speaker"],
        "at": turn["at"],
    }
    return {name: value for name, value in fields.items() if value is not None}
