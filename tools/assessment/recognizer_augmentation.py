"""Log-mel spectrograms of a batch, as other vocal tracts, rooms and microphones would give them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from glasshead.assessment.spectrum import RATE

_WINDOW, _STEP = 400, 160
_TAIL_SAMPLES = 8000


class Augmenter:
    def __init__(self, mel_filters: np.ndarray, noises: list[np.ndarray], device: torch.device) -> None:
        self.device = device
        self.mel_filters = torch.from_numpy(mel_filters).to(device)
        self.noises = torch.from_numpy(np.concatenate(noises * 4)).to(device)
        self.window = torch.hann_window(_WINDOW, device=device)
        self.hertz = torch.linspace(0, RATE / 2, _WINDOW // 2 + 1, device=device) + 1

    def _draw(self, count: int, lowest: float = 0, highest: float = 1) -> Tensor:
        return torch.empty(count, 1, device=self.device).uniform_(lowest, highest)

    def compute_power(self, samples: Tensor) -> Tensor:
        """Return shape (batch, frames, bins). It must match `compute_whisper_mel`."""
        frames = functional.pad(samples, ((_WINDOW - _STEP) // 2,) * 2).unfold(1, _WINDOW, _STEP)
        return torch.view_as_real(torch.fft.rfft(frames * self.window)).square().sum(3)

    def compute_log_mel(self, power: Tensor) -> Tensor:
        mel = power @ self.mel_filters
        return (mel / (mel.amax((1, 2), keepdim=True) + 1e-20)).clamp(min=1e-7).log10() / 4 + 1.25

    def _reverberate(self, samples: Tensor, is_selected: Tensor) -> Tensor:
        count, length = samples.shape
        time = torch.arange(_TAIL_SAMPLES, device=self.device) / RATE
        response = torch.randn(count, _TAIL_SAMPLES, device=self.device) * (
            time > self._draw(count, 0.001, 0.01)
        )
        response *= 10 ** (-3 * time / self._draw(count, 0.12, 0.8))
        response *= is_selected * 10 ** (self._draw(count, -14, 5) / 20) / response.norm(dim=1, keepdim=True)
        response[:, 0] = 1
        size = 1 << (length + _TAIL_SAMPLES).bit_length()
        return torch.fft.irfft(torch.fft.rfft(samples, size) * torch.fft.rfft(response, size))[:, :length]

    def _mix(
        self, samples: Tensor, other: Tensor, probability: float, lowest: float, highest: float
    ) -> Tensor:
        """Add `other` from `lowest` to `highest` dB below the speech, which has unit power."""
        count = len(samples)
        gain = 10 ** (-self._draw(count, lowest, highest) / 20) * (self._draw(count) < probability)
        return samples + gain * _normalize(other)

    def _draw_equalizer(self, count: int, highpass_hertz: Tensor) -> Tensor:
        knots = torch.randn(count, 1, 9, device=self.device) * 3
        knots += (
            torch.linspace(-1, 1, 9, device=self.device) * torch.randn(count, 1, 1, device=self.device) * 5
        )
        curve = functional.interpolate(knots, 128, mode="linear", align_corners=True)[:, 0]
        decibels = curve[:, ((self.hertz / 80).log10() * 63.5).clamp(0, 127).long()] * (
            self._draw(count) < 0.7
        )
        lowpass_hertz = torch.where(self._draw(count) < 0.12, self._draw(count, 3400, 7500), 20_000)
        return (
            10 ** (decibels / 10)
            / (1 + (highpass_hertz / self.hertz) ** 4)
            / (1 + (self.hertz / lowpass_hertz) ** 50)
        )

    def augment(self, samples: Tensor, stretch: Tensor) -> Tensor:
        """Return log-mel spectrograms, each lengthened by its factor in `stretch`."""
        count, length = samples.shape
        samples = _normalize(samples)
        has_loudspeaker = self._draw(count) < 0.05
        samples = self._mix(samples, samples.roll((1, length // 3), (0, 1)), 0.12, 13, 35)
        samples = self._reverberate(samples, has_loudspeaker | (self._draw(count) < 0.3))
        samples = _normalize(samples)
        starts = torch.randint(len(self.noises) - length, (count, 1), device=self.device)
        samples = self._mix(
            samples, self.noises[starts + torch.arange(length, device=self.device)], 0.15, 10, 35
        )
        size = 1 << length.bit_length()
        slope = self._draw(count, -0.7, 2.2).clamp(min=0)
        spectrum = torch.randn(count, size // 2 + 1, dtype=torch.cfloat, device=self.device)
        spectrum /= (torch.linspace(0.01, 1, size // 2 + 1, device=self.device)) ** (slope / 2)
        samples = self._mix(samples, torch.fft.irfft(spectrum)[:, :length], 0.7, 12, 55)
        limit = samples.abs().amax(1, keepdim=True) * torch.where(
            self._draw(count) < 0.05, self._draw(count, 0.2), 1
        )
        power = self.compute_power(torch.minimum(torch.maximum(samples, -limit), limit))

        warp = (self._draw(count, -0.17, 0.22) * (self._draw(count) < 0.8) * ~has_loudspeaker).exp()
        power = _interpolate(power, (torch.arange(power.shape[2], device=self.device) / warp)[:, None, :], 2)
        highpass_hertz = torch.where(has_loudspeaker, self._draw(count, 220, 600), self._draw(count, 10, 120))
        mel = self.compute_log_mel(power * self._draw_equalizer(count, highpass_hertz)[:, None])
        frames = torch.arange(mel.shape[1], device=self.device)
        mel = _interpolate(mel, ((frames + 0.5) / stretch[:, None] - 0.5)[:, :, None], 1)
        bands = torch.arange(mel.shape[2], device=self.device)
        is_masked = (bands - self._draw(count, 0, 80)).abs() < self._draw(count, -4, 4)
        return torch.where(is_masked[:, None], mel.mean(1, keepdim=True), mel)


def _normalize(samples: Tensor) -> Tensor:
    """Scale each row so that its 20 ms frames within 25 dB of the loudest have unit power."""
    power = samples.unfold(1, 320, 320).square().mean(2)
    is_loud = power >= power.amax(1, keepdim=True) / 316
    return samples / ((power * is_loud).sum(1, keepdim=True) / is_loud.sum(1, keepdim=True) + 1e-12).sqrt()


def _interpolate(values: Tensor, positions: Tensor, axis: int) -> Tensor:
    positions = positions.clamp(0, values.shape[axis] - 1.001).expand_as(values)
    lower = positions.long()
    return torch.lerp(values.gather(axis, lower), values.gather(axis, lower + 1), positions - lower)
