"""Puts the fastest faithful int8 model for this CPU in a folder, and names it and the peers.

Usage: prepare.py FOLDER
"""

import logging
import shutil
import statistics
import sys
import time
from importlib.metadata import version
from pathlib import Path

import apsw
import onnx
from encoder import MODEL_FILE, TOKENIZER_FILE, Encoder
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# A little below what Brain asks of itself. Without VNNI, 8-bit weights can saturate and miss it.
LEAST_COSINE = 0.98
TEXTS = [
    "Where did my sister say that she lives now?",
    "We moved to a small town by the sea last spring, and I have been learning to sail on "
    "weekends with a neighbour who builds boats.",
]


def download(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def variants(original: Path, folder: Path) -> dict[str, Path]:
    """The published int8 file, and what ONNX Runtime's own tools make of the f32 one."""
    fused = folder / "fused.onnx"
    if not fused.exists():
        graph = optimize_model(str(original), "bert", num_heads=12, hidden_size=384, opt_level=0)
        graph.save_model_to_file(str(folder / "partial.onnx"))
        (folder / "partial.onnx").replace(fused)
    found = {"as published": download("onnx/model_quantized.onnx")}
    for graph_name, source in [("plain", original), ("fused", fused)]:
        for bits in [8, 7]:
            path = folder / f"{graph_name}-{bits}.onnx"
            if not path.exists():
                quantize_dynamic(
                    source,
                    folder / "partial.onnx",
                    per_channel=True,
                    reduce_range=bits == 7,
                    weight_type=QuantType.QInt8,
                    extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
                )
                (folder / "partial.onnx").replace(path)
            found[f"{graph_name} graph, {bits}-bit weights"] = path
    return found


def fastest(encoders: dict[str, Encoder]) -> str:
    """They take turns, so that a busy moment slows them all."""
    seconds: dict[str, list[float]] = {name: [] for name in encoders}
    for _ in range(20):
        for name, encoder in encoders.items():
            for _ in range(8):
                start = time.perf_counter()
                for text in TEXTS:
                    encoder.encode(text)
                seconds[name].append(time.perf_counter() - start)
    return min(seconds, key=lambda name: statistics.median(seconds[name]))


def main(folder: Path) -> None:
    # The quantiser warns about every graph that its image-model preprocessor has not seen.
    logging.disable(logging.WARNING)
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = shutil.copyfile(download(TOKENIZER_FILE), folder / TOKENIZER_FILE)
    original = download("onnx/model.onnx")
    paths = variants(original, folder)

    reference = Encoder(original, tokenizer)
    faithful = {}
    for name, path in paths.items():
        encoder = Encoder(path, tokenizer)
        if all(encoder.encode(text) @ reference.encode(text) >= LEAST_COSINE for text in TEXTS):
            faithful[name] = encoder
    if not faithful:
        sys.exit(f"no int8 model has a cosine of {LEAST_COSINE} with the f32 one on this CPU")
    best = fastest(faithful)
    shutil.copyfile(paths[best], folder / MODEL_FILE)
    print(
        f"ONNX Runtime {version('onnxruntime')} (int8, {best}), Chroma {version('chromadb')}, "
        f"mem0 {version('mem0ai')}, SQLite {apsw.sqlite_lib_version()}, "
        f"sqlite-vec {version('sqlite-vec')}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
