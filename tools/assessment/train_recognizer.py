"""Fine-tune the multilingual recognizer on prepare_recognizer.py's output: python tools/assessment/train_recognizer.py

It takes about 50 minutes on one core, and uses a GPU if there is one.
"""

import argparse
import copy
import itertools
from collections.abc import Iterator

import torch
from corpora import WORK_DIRECTORY
from onnx_export import export_graph
from recognizer_augmentation import Augmenter
from recognizer_losses import compute_losses
from recognizer_network import MEL_COUNT, Recognizer, RecognizerGraph
from recognizer_sampling import SPEECH_SOURCES, Batch, ClipSampler
from recognizer_utterances import TrainingSet
from torch import nn
from tqdm import tqdm

from glasshead.assessment.acoustic_model import RECOGNIZER_PATH
from glasshead.assessment.spectrum import create_whisper_filters

ENCODER_LEARNING_RATE, HEAD_LEARNING_RATE = 1.2e-4, 1e-3
AVERAGING_INTERVAL, AVERAGING_WEIGHT = 10, 0.03
OUTPUT_NAMES = ["features", "silence_probabilities", "english_log_probs", "ipa_log_probs"]


def load_batches(sampler: ClipSampler, count: int, device: torch.device) -> Iterator[Batch]:
    """`phone_count` stays on the CPU, where the CTC loss reads it."""
    loader = torch.utils.data.DataLoader(sampler, None, num_workers=8 if device.type == "cuda" else 0)
    for batch in tqdm(itertools.islice(loader, count), total=count, disable=None):
        yield {name: tensor if name == "phone_count" else tensor.to(device) for name, tensor in batch.items()}


def fine_tune(network: Recognizer, sampler: ClipSampler, augmenter: Augmenter, step_count: int) -> Recognizer:
    """Return the moving average of the weights. The convolutions and the first layer stay frozen."""
    encoder_parameters = list(network.encoder.layers[1:].parameters())
    for module in (network.encoder.conv1, network.encoder.conv2, network.encoder.layers[0]):
        module.requires_grad_(False)
    head_parameters = [
        parameter for name, parameter in network.named_parameters() if not name.startswith("encoder.")
    ]
    groups = [{"params": encoder_parameters}, {"params": head_parameters}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [ENCODER_LEARNING_RATE, HEAD_LEARNING_RATE],
        step_count,
        pct_start=0.08,
        cycle_momentum=False,
    )
    average = copy.deepcopy(network)
    for step, batch in enumerate(load_batches(sampler, step_count, augmenter.device), start=1):
        mel = augmenter.augment(batch["samples"].float(), batch["stretch"])
        optimizer.zero_grad()
        sum(compute_losses(network.train()(mel), batch).values()).backward()
        nn.utils.clip_grad_norm_([*encoder_parameters, *head_parameters], 2.0)
        optimizer.step()
        schedule.step()
        if step % AVERAGING_INTERVAL == 0:
            weight = max(AVERAGING_WEIGHT, min(1, 10 * AVERAGING_INTERVAL / step))
            for averaged, current in zip(average.parameters(), network.parameters(), strict=True):
                averaged.data.lerp_(current.data, weight)
    return average.eval()


def export_recognizer(network: Recognizer) -> None:
    inputs = {"mel": torch.zeros(100, MEL_COUNT)}
    export_graph(RecognizerGraph(network.cpu()), inputs, OUTPUT_NAMES, RECOGNIZER_PATH, quantize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1400)
    parser.add_argument("--batch-seconds", type=float, default=20, help="audio in each batch")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    training_set = TrainingSet(WORK_DIRECTORY)
    augmenter = Augmenter(create_whisper_filters(), training_set.noises, device)
    network = Recognizer.from_pretrained(WORK_DIRECTORY / "whisper-base.npz").to(device)
    network = fine_tune(
        network,
        ClipSampler(training_set, SPEECH_SOURCES, arguments.batch_seconds),
        augmenter,
        arguments.steps,
    )
    export_recognizer(network)


if __name__ == "__main__":
    main()
