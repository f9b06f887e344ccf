"""The multilingual recognizer: Whisper-base's encoder with English and IPA outputs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from glasshead.assessment.phone_classes import IPA_CLASSES, SILENCE

MEL_COUNT, WIDTH, LAYER_COUNT = 80, 512, 6
_FINE_SIZE, _HEAD_SIZE = 128, 64


class RecognizerTensors(NamedTuple):
    """Each has shape (batch, frames, values), at 50 frames a second unless stated."""

    features: Tensor
    frame_logits: Tensor
    """English classes and silence, at 100 frames a second."""
    english_logits: Tensor
    ipa_logits: Tensor


class Attention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.q_proj, self.v_proj, self.out_proj = (nn.Linear(size, size) for _ in range(3))
        self.k_proj = nn.Linear(size, size, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = (
            projection(x)
            .reshape(x.shape[0], -1, projection.out_features // _HEAD_SIZE, _HEAD_SIZE)
            .transpose(1, 2)
            for projection in (self.q_proj, self.k_proj, self.v_proj)
        )
        return self.out_proj(
            functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        )


class EncoderLayer(nn.Module):
    """The attribute names are those of Whisper's published weights."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.self_attn = Attention(size)
        self.self_attn_layer_norm, self.final_layer_norm = nn.LayerNorm(size), nn.LayerNorm(size)
        self.fc1, self.fc2 = nn.Linear(size, 4 * size), nn.Linear(4 * size, size)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.self_attn(self.self_attn_layer_norm(x))
        return x + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(x))))


class Encoder(nn.Module):
    def __init__(self, size: int, layer_count: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(MEL_COUNT, size, 3, padding=1)
        self.conv2 = nn.Conv1d(size, size, 3, stride=2, padding=1)
        self.layers = nn.ModuleList(EncoderLayer(size) for _ in range(layer_count))
        frequencies = torch.exp(-np.log(10_000) / (size // 2 - 1) * torch.arange(size // 2))
        self.register_buffer("frequencies", frequencies, persistent=False)

    def forward(self, mel: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the first convolution's output, the middle layer's and the last layer's."""
        fine = functional.gelu(self.conv1(mel.transpose(1, 2)))
        x = functional.gelu(self.conv2(fine)).transpose(1, 2)
        angles = torch.arange(x.shape[1], device=x.device)[:, None] * self.frequencies
        outputs = [x + torch.cat([angles.sin(), angles.cos()], 1)]
        for layer in self.layers:
            outputs.append(layer(outputs[-1]))
        return fine.transpose(1, 2), outputs[len(self.layers) // 2], outputs[-1]


class Recognizer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder(WIDTH, LAYER_COUNT)
        self.middle_norm, self.final_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.mix, self.dropout = nn.Linear(2 * WIDTH, WIDTH), nn.Dropout(0.1)
        self.output_sizes = [2 * _FINE_SIZE, SILENCE + 1, len(IPA_CLASSES) + 1]
        self.outputs = nn.Linear(WIDTH, sum(self.output_sizes))
        self.from_fine = nn.Linear(WIDTH, _FINE_SIZE)
        self.refine = nn.Conv1d(_FINE_SIZE, _FINE_SIZE, 3, padding=1)
        self.to_frames = nn.Linear(_FINE_SIZE, SILENCE + 1)

    @classmethod
    def from_pretrained(cls, path: Path) -> Recognizer:
        """Initialize the encoder from the file that prepare_recognizer.py wrote."""
        arrays = {name: torch.from_numpy(array).float() for name, array in np.load(path).items()}
        for name in [name for name in arrays if name.endswith(".scale")]:
            arrays[name.removesuffix(".scale")].view(-1, 64).mul_(arrays.pop(name))
        network = cls()
        network.encoder.load_state_dict(
            {name: t for name, t in arrays.items() if not name.startswith("layer_norm")}
        )
        return network

    def forward(self, mel: Tensor) -> RecognizerTensors:
        """`mel` has shape (batch, frames, `MEL_COUNT`), with an even frame count at 100 frames a second."""
        fine, middle, final = self.encoder(mel)
        layers = torch.cat([self.middle_norm(middle), self.final_norm(final)], 2)
        features = functional.gelu(self.mix(self.dropout(layers)))
        coarse, *ctc_logits = self.outputs(features).split(self.output_sizes, 2)
        fine = (self.from_fine(fine) + coarse.reshape(fine.shape[0], -1, _FINE_SIZE)).relu()
        fine = fine + self.refine(fine.transpose(1, 2)).transpose(1, 2).relu()
        return RecognizerTensors(features, self.to_frames(fine), *ctc_logits)


class RecognizerGraph(nn.Module):
    """Gives the fields of `glasshead.assessment.acoustic_model.RecognizerOutput` for one recording."""

    def __init__(self, network: Recognizer) -> None:
        super().__init__()
        self.network = network

    def forward(self, mel: Tensor) -> tuple[Tensor, ...]:
        features, frame_logits, *ctc_logits = (tensor[0] for tensor in self.network(mel[None]))
        silence = frame_logits.softmax(1)[:, -1].reshape(-1, 2).mean(1, keepdim=True)
        return (
            features,
            silence,
            *(logits.log_softmax(1) for logits in ctc_logits),
        )
