"""Whisper's published weights, in the form that the exported graphs read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from safetensors import safe_open

from pronounce.acoustics.cache import Arrays

Read = Callable[[str], np.ndarray]

BASE_LAYERS = 6
PRODUCTS = ("qkv", "out", "fc1", "fc2", "speech_query", "speech_out", "vocabulary")
LARGEST_STEP = 63
"""Seven bits. With eight, sums overflow on processors without VNNI, and scores would differ."""
_PARTS = {
    "out": "self_attn.out_proj",
    "fc1": "fc1",
    "fc2": "fc2",
    "attention_norm": "self_attn_layer_norm",
    "final_norm": "final_layer_norm",
}
_DECODER_PARTS = {
    "speech_query": "encoder_attn.q_proj",
    "speech_out": "encoder_attn.out_proj",
    "speech_norm": "encoder_attn_layer_norm",
}


def encoder_weights(file: Path, layers: int) -> Arrays:
    """Those of the first `layers` layers, named as the torch `Encoder` names them."""
    with _opened(file, "model.encoder") as read:
        weights = {"positions": read("embed_positions.weight")}
        for part in ("weight", "bias"):
            weights |= {f"conv{n}.{part}": read(f"conv{n}.{part}") for n in (1, 2)}
        for number in range(layers):
            weights |= _layer(read, f"layers.{number}", _PARTS)
    return weights


def memory_weights(file: Path) -> Arrays:
    """Named as the torch `Memory` names them."""
    with _opened(file, "model") as read:
        weights = {"gain": read("encoder.layer_norm.weight")}
        weights["offset"] = read("encoder.layer_norm.bias")
        for number in range(BASE_LAYERS):
            theirs = f"decoder.layers.{number}.encoder_attn"
            bias = read(f"{theirs}.v_proj.bias")  # the key has none
            for part, kind in enumerate("kv"):
                ours = f"parts.{2 * number + part}.out"
                weights[f"{ours}.weight"] = _turned(read(f"{theirs}.{kind}_proj.weight"))
                weights[f"{ours}.bias"] = bias * part
    return weights


def decoder_weights(file: Path) -> Arrays:
    """Named as the torch `Decoder` names them, with the `positions` that its caller adds."""
    with _opened(file, "model.decoder") as read:
        embeddings = read("embed_tokens.weight")
        weights = {
            "positions": read("embed_positions.weight"),
            "vocabulary.weight": _turned(embeddings),
            "vocabulary.bias": np.zeros(len(embeddings), np.float32),
            "norm.weight": read("layer_norm.weight"),
            "norm.bias": read("layer_norm.bias"),
        }
        for number in range(BASE_LAYERS):
            weights |= _layer(read, f"layers.{number}", _PARTS | _DECODER_PARTS)
    return weights


@contextmanager
def _opened(file: Path, prefix: str) -> Iterator[Read]:
    with safe_open(file, "np") as stored:
        yield lambda name: np.asarray(stored.get_tensor(f"{prefix}.{name}"), np.float32)


def _layer(read: Read, layer: str, parts: dict[str, str]) -> Arrays:
    query, key, value = (f"{layer}.self_attn.{x}_proj" for x in "qkv")
    joined = np.concatenate([read(f"{name}.weight") for name in (query, key, value)])
    bias = read(f"{query}.bias")  # the key has none
    weights = {
        f"{layer}.qkv.weight": _turned(joined),
        f"{layer}.qkv.bias": np.concatenate([bias, 0 * bias, read(f"{value}.bias")]),
    }
    for ours, theirs in parts.items():
        weights[f"{layer}.{ours}.weight"] = _turned(read(f"{layer}.{theirs}.weight"))
        weights[f"{layer}.{ours}.bias"] = read(f"{layer}.{theirs}.bias")
    return weights


def _turned(matrix: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(matrix.T)


def is_product(name: str) -> bool:
    return f".{name}".endswith(tuple(f".{product}.weight" for product in PRODUCTS))


def in_integers(weights: Arrays) -> Arrays:
    """Each matrix in int8, with a scale for each of its columns."""
    rounded = dict(weights)
    for name in filter(is_product, weights):
        scale = np.abs(weights[name]).max(0) / np.float32(LARGEST_STEP)
        rounded[name] = np.rint(weights[name] / scale).astype(np.int8)
        rounded[f"{name}.scale"] = scale
    return rounded
