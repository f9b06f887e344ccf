"""Train the English head's head on the prepared clips and write assets/models/english_head.onnx."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from corpora import WORK_DIRECTORY
from forced_alignment import UNKNOWN
from head_feature_cache import STEPS_PER_DEVIATION, CachedClip, load_feature_scale, read_clips
from head_network import OUTPUTS, Head
from onnx_export import export_graph, read_weights
from torch import Tensor, nn
from torch.nn import functional

from glasshead.assessment import FRAME_RATE, SILENCE
from glasshead.assessment.acoustic_model import HEAD_PATH
from glasshead.assessment.encoder import FEATURES, LAYERS
from glasshead.assessment.spectrum import MELS

# The fraction of each set that an epoch sees.
EPOCH_FRACTIONS = {
    "rhymes": 0.8, "vowels": 0.8, "commands": 0.6, "phrases": 0.8, "cut_words": 1.0, "voices": 0.8,
    "bad_rooms": 0.8, "noises": 0.4, "learners": 0.5,
}  # fmt: skip
BATCH_FRAMES = 2048
GAP = 4
ANY_PHONE = OUTPUTS
"""A CTC label for a learner's low-scored phone, which must not be trained as a correct one."""
MIN_CORRECT_SCORE = 1.9


def is_usable(clip: CachedClip) -> bool:
    return clip.scores is None or (min(clip.scores) >= 1.2 and np.mean(clip.scores) >= 1.9)


def get_frame_labels(clip: CachedClip) -> np.ndarray:
    labels = np.full(len(clip.mel), SILENCE if clip.segments else UNKNOWN)
    for phone, start, end in clip.segments:
        labels[max(0, round(start * FRAME_RATE)) : max(0, round(end * FRAME_RATE))] = phone
    return labels


def get_ctc_labels(clip: CachedClip) -> list[int]:
    scores = clip.scores or [2.0] * len(clip.phones)
    return [
        phone if score >= MIN_CORRECT_SCORE else ANY_PHONE
        for phone, score in zip(clip.phones, scores, strict=True)
    ]


def split_batches(clips: list[CachedClip]) -> Iterator[list[CachedClip]]:
    batch: list[CachedClip] = []
    frames = 0
    for clip in clips:
        if frames + len(clip.features) + GAP > BATCH_FRAMES:
            yield batch
            batch, frames = [], 0
        batch.append(clip)
        frames += len(clip.features) + GAP


def pack_batch(batch: list[CachedClip]) -> tuple[Tensor, Tensor, Tensor, Tensor, list[int]]:
    """Return features, mels, the mask, frame labels and where each clip starts. A layer or the mels may be blanked."""
    features = np.zeros((BATCH_FRAMES, FEATURES), np.int8)
    mel = np.zeros((2 * BATCH_FRAMES, MELS), np.float16)
    mask = np.zeros((BATCH_FRAMES, 1), np.float32)
    labels = np.full(2 * BATCH_FRAMES, UNKNOWN)
    starts, at = [], 0
    for clip in batch:
        end = at + len(clip.features)
        features[at:end], mel[2 * at : 2 * end], mask[at:end] = clip.features, clip.mel, 1
        labels[2 * at : 2 * end] = get_frame_labels(clip)
        if random.random() < 0.3:
            features[at:end].reshape(end - at, len(LAYERS), -1)[:, random.randrange(len(LAYERS))] = 0
        if random.random() < 0.4:
            low = random.randrange(MELS)
            mel[2 * at : 2 * end, low : low + random.randrange(4, 20)] = 0
        starts.append(at)
        at = end + GAP
    halves = (torch.from_numpy(array).bfloat16() for array in (features, mel, mask))
    return next(halves).div_(STEPS_PER_DEVIATION), *halves, torch.from_numpy(labels), starts


def compute_ctc_loss(logits: Tensor, batch: list[CachedClip], starts: list[int]) -> Tensor:
    """Return the CTC loss, summed over the clips."""
    log_p = logits.log_softmax(1)
    log_p = torch.cat([log_p, log_p[:, :SILENCE].logsumexp(1, keepdim=True)], dim=1)
    lengths = torch.tensor([len(clip.features) for clip in batch])
    time_steps = torch.arange(int(lengths.max()))[:, None]
    padded = log_p[(time_steps + torch.tensor(starts)).clamp(max=len(log_p) - 1)]
    labels = [get_ctc_labels(clip) for clip in batch]
    losses = functional.ctc_loss(
        padded,
        torch.tensor([label for group in labels for label in group]),
        lengths,
        torch.tensor([len(group) for group in labels]),
        blank=SILENCE,
        reduction="none",
    )
    # PyTorch's gradient assumes rows that sum to 1, which the extra column breaks; this undoes the assumption.
    mass = (padded.exp().sum(2) * (time_steps < lengths)).sum(0)
    return (losses - mass + mass.detach()).sum()


def train_head(sets: dict[str, list[CachedClip]], epochs: int, head: Head, rate: float) -> None:
    plan = []
    for _ in range(epochs):
        clips = [
            c
            for name, group in sets.items()
            for c in random.sample(group, int(EPOCH_FRACTIONS[name] * len(group)))
        ]
        random.shuffle(clips)
        plan.append(list(split_batches(clips)))
    optimizer = torch.optim.AdamW(head.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, sum(map(len, plan)), pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    noise = torch.rand(2 * BATCH_FRAMES * FEATURES).bfloat16()
    for epoch, epoch_batches in enumerate(plan, start=1):
        totals = np.zeros(2)
        for batch in epoch_batches:
            features, mel, mask, labels, starts = pack_batch(batch)
            with torch.autocast("cpu", torch.bfloat16):
                frames, ctc_logits = head(features, mel, mask, noise)
            by_frame = functional.cross_entropy(frames.float(), labels, label_smoothing=0.02).nan_to_num()
            by_phone = compute_ctc_loss(ctc_logits.float(), batch, starts) / (BATCH_FRAMES / 8)
            optimizer.zero_grad()
            (by_frame + by_phone).backward()
            nn.utils.clip_grad_norm_(head.parameters(), 2.0)
            optimizer.step()
            schedule.step()
            totals += by_frame.item(), by_phone.item()
        print(epoch, (totals / len(epoch_batches)).round(3), f"{time.process_time():.0f} s", flush=True)


class HeadGraph(nn.Module):
    def __init__(self, head: Head) -> None:
        super().__init__()
        self.head = head
        self.mean, self.deviation = torch.from_numpy(load_feature_scale())

    def forward(self, features: Tensor, mel: Tensor) -> tuple[Tensor, Tensor]:
        limit = 127 / STEPS_PER_DEVIATION
        standard = ((features - self.mean) / self.deviation).clamp(-limit, limit)
        frames, ctc_logits = self.head(standard, mel, torch.ones_like(features[:, :1]))
        return frames.log_softmax(1), ctc_logits.log_softmax(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--start-from", type=Path, help="a head that an earlier run wrote")
    parser.add_argument(
        "--all-word-speakers", action="store_true", help="hold out no one in rhymes and vowels"
    )
    parser.add_argument("-o", type=Path, default=HEAD_PATH)
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    names = [name for name in EPOCH_FRACTIONS if (WORK_DIRECTORY / f"{name}.jsonl").exists()]
    taken = ("rhymes/", "vowels/") if arguments.all_word_speakers else ()
    sets = {
        name: [
            c for c in read_clips(name) if is_usable(c) and (not c.is_held_out or c.speaker.startswith(taken))
        ]
        for name in names
    }
    print(
        {name: f"{sum(len(c.mel) for c in clips) / FRAME_RATE / 60:.0f} min" for name, clips in sets.items()}
    )
    head = Head()
    if arguments.start_from:
        head.load_state_dict(read_weights(arguments.start_from, "head."))
    train_head(sets, arguments.epochs, head, arguments.rate)
    inputs = {"features": torch.zeros(20, FEATURES), "mel": torch.zeros(40, MELS)}
    export_graph(HeadGraph(head), inputs, ["frames", "ctc_logits"], arguments.o)


if __name__ == "__main__":
    main()
