"""mem0's base install with `infer=False`, on its default store: Qdrant in local mode."""

import logging
from pathlib import Path

from encoder import DIMENSIONS, Encoder
from mem0 import Memory
from protocol import LIMIT, Turn, document, metadata

USER = "user"


class Embedder:
    """The one method of mem0's `EmbeddingBase` that adding and searching call."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        vector: list[float] = self._encoder.encode(text).tolist()
        return vector


class Mem0Store:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        # It warns that the optional spaCy and fastembed are missing.
        logging.getLogger("mem0").setLevel(logging.ERROR)
        # It builds an LLM client and an embedding client at once. Neither is ever called.
        unused = {"provider": "openai", "config": {"api_key": "unused"}}
        qdrant = {
            "path": str(folder / "qdrant"),
            "on_disk": True,
            "embedding_model_dims": DIMENSIONS,
        }
        self._memory = Memory.from_config(
            {
                "vector_store": {"provider": "qdrant", "config": qdrant},
                "history_db_path": str(folder / "history.db"),
                "llm": unused,
                "embedder": unused,
            }
        )
        self._memory.embedding_model = Embedder(encoder)

    def add(self, turns: list[Turn]) -> None:
        for turn in turns:
            self._memory.add(document(turn), user_id=USER, metadata=metadata(turn), infer=False)

    def recall(self, query: str) -> list[str]:
        found = self._memory.search(query, filters={"user_id": USER}, top_k=LIMIT)
        return [hit["metadata"]["turn"] for hit in found["results"]]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
