"""A small regression network in NumPy, so that users can train it without PyTorch."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

type Layers = list[NDArray[np.floating]]
"""Weights and biases in turn, from the input on."""

_BATCH = 128
_LEARNING_RATE = 3e-3
_WEIGHT_DECAY = 0.5
_INPUT_DROPOUT = 0.25
_HIDDEN_DROPOUT = 0.1
_HUBER = 1.5
"""Errors past this many standard deviations are tracking errors more often than speech."""


def predict(layers: Layers, inputs: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the outputs, shape (frames, outputs), of a ReLU network for `inputs`, shape (frames, inputs)."""
    for weights, bias in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        inputs = np.maximum(inputs @ weights + bias, 0)
    return inputs @ layers[-2] + layers[-1]


def compute_gradients(
    layers: Layers,
    inputs: NDArray[np.floating],
    targets: NDArray[np.floating],
    dropout_masks: Sequence[NDArray[np.floating]],
) -> Layers:
    """Return the mean Huber loss's gradients. `dropout_masks` multiply the layers' inputs; NaN targets are ignored."""
    activations = []
    for index, mask in enumerate(dropout_masks):
        inputs = (np.maximum(inputs, 0) if index else inputs) * mask
        activations.append(inputs)
        inputs = inputs @ layers[2 * index] + layers[2 * index + 1]
    error = np.clip(np.nan_to_num(inputs - targets), -_HUBER, _HUBER) / len(targets)
    gradients: Layers = []
    for index in reversed(range(len(dropout_masks))):
        gradients[:0] = [activations[index].T @ error, error.sum(axis=0)]
        if index:
            error = error @ layers[2 * index].T * dropout_masks[index] * (activations[index] > 0)
    return gradients


def fit_network(
    inputs: NDArray[np.floating],
    targets: NDArray[np.floating],
    *,
    hidden: Sequence[int],
    steps: int,
    seed: int,
    on_step: Callable[[float], None],
) -> Layers:
    """Train a network with AdamW and dropout on float32 `inputs` and `targets` of about unit variance.

    `hidden` gives the layer widths, and `on_step` receives the fraction of `steps` completed.
    """
    rng = np.random.default_rng(seed)
    sizes = [inputs.shape[1], *hidden, targets.shape[1]]
    layers: Layers = []
    for rows, columns in pairwise(sizes):
        layers += [rng.standard_normal((rows, columns), np.float32) * rows**-0.5]
        layers += [np.zeros(columns, np.float32)]
    # An input that is always zero in training would keep its random weights.
    layers[0][~inputs.any(axis=0)] = 0
    # Windows onto one long mask cost far less than fresh random numbers.
    dropouts = [_INPUT_DROPOUT] + [_HIDDEN_DROPOUT] * len(hidden)
    masks = [
        (rng.random((16 * _BATCH, size), np.float32) >= dropout) / np.float32(1 - dropout)
        for size, dropout in zip(sizes, dropouts, strict=False)
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(1, steps + 1):
        rows = rng.integers(len(inputs), size=_BATCH)
        batch_masks = [mask[rng.integers(15 * _BATCH) :][:_BATCH] for mask in masks]
        rate = _LEARNING_RATE * min(step / (0.05 * steps), (1.001 - step / steps) / 0.95)
        unbiased = rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for layer, gradient, mean, square in zip(
            layers,
            compute_gradients(layers, inputs[rows], targets[rows], batch_masks),
            means,
            squares,
            strict=True,
        ):
            gradient += 1e-12  # Keeps the averages clear of subnormal numbers, which are very slow.
            mean *= 0.9
            mean += 0.1 * gradient
            square *= 0.99
            square += 0.01 * gradient * gradient
            if layer.ndim == 2:
                layer *= 1 - rate * _WEIGHT_DECAY
            layer -= unbiased * mean / (np.sqrt(square) + 1e-8)
        if step % 100 == 0:
            on_step(step / steps)
    return layers
