"""all-MiniLM-L6-v2 on ONNX Runtime, on one thread and without padding."""

from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

DIMENSIONS = 384
MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"

Vector: TypeAlias = NDArray[np.float32]
Inputs: TypeAlias = dict[str, NDArray[np.int64]]


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        editable = Tokenizer.from_file(tokenizer)
        editable.padding = None
        editable.truncation = Truncation(max_length=256)
        self._tokenizer = editable.compile()

    def tokenize(self, text: str) -> Inputs:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        return {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }

    def run(self, inputs: Inputs) -> Vector:
        """The last hidden state, one row for each token."""
        state: Vector = self._session.run(None, inputs)[0][0]
        return state

    def encode(self, text: str) -> Vector:
        total: Vector = self.run(self.tokenize(text)).sum(axis=0)
        total /= np.sqrt(total @ total)
        return total
