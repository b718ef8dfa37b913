"""Whisper's decoder, one token at a time, in two parts so that nothing is worked out twice."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pronounce.acoustics.cache import Arrays
from pronounce.training.networks.encoder import HEAD_WIDTH, Product


def by_head(values: Tensor, width: int) -> Tensor:
    """Heads by positions by each head's share of the width."""
    return values.reshape(-1, width // HEAD_WIDTH, HEAD_WIDTH).transpose(0, 1)


def attend(query: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """For one position."""
    scaled = query.reshape(-1, 1, HEAD_WIDTH) * HEAD_WIDTH**-0.5
    attention: Tensor = (scaled @ keys.transpose(1, 2)).softmax(-1)
    return (attention @ values).reshape(1, -1)


def _load(network: nn.Module, weights: Arrays) -> None:
    network.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()})


class Memory(nn.Module):
    """The speech as the decoder consults it: keys, then values, for each layer in turn."""

    def __init__(self, weights: Arrays) -> None:
        super().__init__()
        self.width = len(weights["gain"])
        self.gain, self.offset = (nn.Parameter(torch.empty(self.width)) for _ in range(2))
        self.parts = nn.ModuleList(
            nn.ModuleDict({"out": Product(self.width, self.width)})
            for name in weights
            if name.endswith(".out.weight")
        )
        _load(self, weights)

    def forward(self, features: Tensor) -> list[Tensor]:
        """`features` are the encoder's last layer's, which lack its final gain and offset."""
        speech = features * self.gain + self.offset
        return [by_head(part.get_submodule("out")(speech), self.width) for part in self.parts]


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.attention_norm, self.speech_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.final_norm = nn.LayerNorm(width)
        self.qkv, self.out = Product(width, 3 * width), Product(width, width)
        self.speech_query, self.speech_out = Product(width, width), Product(width, width)
        self.fc1, self.fc2 = Product(width, 4 * width), Product(4 * width, width)

    def forward(self, hidden: Tensor, past: Tensor, *speech: Tensor) -> tuple[Tensor, Tensor]:
        query, own = self.qkv(self.attention_norm(hidden)).split([self.width, 2 * self.width], 1)
        joined, heads = by_head(torch.cat([past, own]), 2 * self.width), self.width // HEAD_WIDTH
        keys, values = torch.split(joined, heads)
        hidden = hidden + self.out(attend(query, keys, values))
        hidden = hidden + self.speech_out(
            attend(self.speech_query(self.speech_norm(hidden)), *speech)
        )
        return hidden + self.fc2(functional.gelu(self.fc1(self.final_norm(hidden)))), own


class Decoder(nn.Module):
    def __init__(self, weights: Arrays) -> None:
        super().__init__()
        width, tokens = weights["vocabulary.weight"].shape
        self.layers = nn.ModuleList(Layer(width) for name in weights if name.endswith(".fc1.bias"))
        self.norm, self.vocabulary = nn.LayerNorm(width), Product(width, tokens)
        _load(self, weights)

    def forward(self, token: Tensor, past: Tensor, *memory: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the next token, and this one's row of `past`.

        `token` is its embedding plus its position's. `past` is earlier tokens by layers by their
        keys and values.
        """
        hidden, rows = token, []
        for number, layer in enumerate(self.layers):
            hidden, own = layer(hidden, past[:, number], *memory[2 * number : 2 * number + 2])
            rows.append(own)
        return self.vocabulary(self.norm(hidden))[0], torch.stack(rows, 1)
