"""Chroma in process: a persistent client, and one collection with the default HNSW index."""

from pathlib import Path

import chromadb
import numpy as np
from chromadb.config import Settings
from encoder import Encoder
from protocol import LIMIT, Turn, document, metadata


class ChromaStore:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self._encoder = encoder
        self._client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
        # Its own MiniLM runs in f32 and pads every text to 256 tokens, so it is handed vectors.
        self._collection = self._client.get_or_create_collection(
            "turns", configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )

    def add(self, turns: list[Turn]) -> None:
        documents = [document(turn) for turn in turns]
        self._collection.add(
            ids=[turn["id"] for turn in turns],
            embeddings=np.stack([self._encoder.encode(text) for text in documents]),
            documents=documents,
            metadatas=[metadata(turn) for turn in turns],
        )

    def recall(self, query: str) -> list[str]:
        vector = self._encoder.encode(query)
        return list(self._collection.query(query_embeddings=vector, n_results=LIMIT)["ids"][0])

    def close(self) -> None:
        self._client.close()
