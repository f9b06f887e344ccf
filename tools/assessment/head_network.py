"""The head that is trained on the frozen encoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from glasshead.assessment import SILENCE
from glasshead.assessment.encoder import FEATURES
from glasshead.assessment.spectrum import MELS

OUTPUTS = SILENCE + 1
WIDTH = 256
_FINE = 96


def stack_neighbours(x: Tensor, dilation: int) -> Tensor:
    """Each frame beside those `dilation` before and after. A product with this is a convolution, and quicker."""
    padded = functional.pad(x, (0, 0, dilation, dilation))
    return torch.cat([padded[: -2 * dilation], x, padded[2 * dilation :]], dim=1)


def apply_dropout(x: Tensor, fraction: float, noise: Tensor | None) -> Tensor:
    """Dropout from a ready table of random numbers; drawing new ones would take a third of the time."""
    if noise is None:
        return x
    start = int(torch.randint(len(noise) - x.numel(), ()))
    return x * ((noise[start : start + x.numel()].view(x.shape) > fraction).to(x.dtype) / (1 - fraction))


class Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(WIDTH)
        self.expand = nn.Linear(3 * WIDTH, 384)
        self.contract = nn.Linear(384, WIDTH)

    def forward(self, x: Tensor, mask: Tensor, noise: Tensor | None) -> Tensor:
        inner = self.expand(stack_neighbours(self.norm(x) * mask, self.dilation)).relu()
        return x + self.contract(apply_dropout(inner, 0.15, noise))


class Head(nn.Module):
    """From standardised features (50 a second) and log mels (100) to frame and CTC logits."""

    def __init__(self) -> None:
        super().__init__()
        self.from_features = nn.Linear(FEATURES, WIDTH)
        self.from_mel = nn.Linear(3 * MELS, _FINE)
        self.mel_context = nn.Linear(3 * _FINE, _FINE)
        self.from_fine = nn.Linear(2 * _FINE, WIDTH)
        self.blocks = nn.ModuleList(Block(dilation) for dilation in (1, 2, 4, 1))
        self.norm = nn.LayerNorm(WIDTH)
        self.to_spikes = nn.Linear(WIDTH, OUTPUTS)
        self.to_fine = nn.Linear(WIDTH, 2 * _FINE)
        self.refine = nn.Linear(2 * _FINE, 2 * _FINE)
        self.to_frames = nn.Linear(2 * _FINE, OUTPUTS)

    def forward(
        self, features: Tensor, mel: Tensor, mask: Tensor, noise: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """A batch is clips end to end, with `mask` 0 in the gaps that keep them apart."""
        fine = self.from_mel(stack_neighbours(mel, 1)).relu() * mask.expand(-1, 2).reshape(-1, 1)
        fine = fine + self.mel_context(stack_neighbours(fine, 2)).relu()
        x = self.from_features(apply_dropout(features, 0.25, noise)) + self.from_fine(
            fine.reshape(-1, 2 * _FINE)
        )
        for block in self.blocks:
            x = block(x, mask, noise)
        x = apply_dropout(self.norm(x), 0.1, noise)
        both = torch.cat([self.to_fine(x).reshape(-1, _FINE), fine], dim=1)
        return self.to_frames(self.refine(both).relu()), self.to_spikes(x)
