"""Whisper's published weights, in the form that the exported encoder reads."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

from pronounce.acoustics.cache import Arrays

PRODUCTS = ("qkv", "out", "fc1", "fc2")
LARGEST_STEP = 63
"""Seven bits. With eight, sums overflow on processors without VNNI, and scores would differ."""


def encoder_weights(file: Path, layers: int) -> Arrays:
    """Those of the first `layers` layers, named as the torch `Encoder` names them."""
    with safe_open(file, "np") as stored:

        def read(name: str) -> np.ndarray:
            return np.asarray(stored.get_tensor(f"model.encoder.{name}"), np.float32)

        weights = {"positions": read("embed_positions.weight")}
        for part in ("weight", "bias"):
            weights |= {f"conv{n}.{part}": read(f"conv{n}.{part}") for n in (1, 2)}
        for number in range(layers):
            layer = f"layers.{number}"
            query, key, value, out = (f"{layer}.self_attn.{x}_proj" for x in ("q", "k", "v", "out"))
            joined = np.concatenate([read(f"{name}.weight") for name in (query, key, value)])
            bias = read(f"{query}.bias")  # the key has none
            weights[f"{layer}.qkv.weight"] = np.ascontiguousarray(joined.T)
            weights[f"{layer}.qkv.bias"] = np.concatenate([bias, 0 * bias, read(f"{value}.bias")])
            for ours, theirs in {
                "out": out,
                "fc1": f"{layer}.fc1",
                "fc2": f"{layer}.fc2",
                "attention_norm": f"{layer}.self_attn_layer_norm",
                "final_norm": f"{layer}.final_layer_norm",
            }.items():
                weights[f"{layer}.{ours}.weight"] = np.ascontiguousarray(read(f"{theirs}.weight").T)
                weights[f"{layer}.{ours}.bias"] = read(f"{theirs}.bias")
    return weights


def is_product(name: str) -> bool:
    return name.endswith(tuple(f".{product}.weight" for product in PRODUCTS))


def in_integers(weights: Arrays) -> Arrays:
    """Each matrix in int8, with a scale for each of its columns."""
    rounded = dict(weights)
    for name in filter(is_product, weights):
        scale = np.abs(weights[name]).max(0) / np.float32(LARGEST_STEP)
        rounded[name] = np.rint(weights[name] / scale).astype(np.int8)
        rounded[f"{name}.scale"] = scale
    return rounded
