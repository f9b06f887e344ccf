"""Train the scorer on the experts' ratings: python tools/assessment/train_scorer.py

Native words are mixed in, half of them under a text with one wrong phone, so that it marks down that phone alone.
Held-out training speakers are left for calibrate.py.
"""

import itertools
import random

import numpy as np
import torch
from onnx_export import export_graph
from scorer_examples import (
    Example,
    generate_learner_examples,
    generate_moved_stress_examples,
    generate_native_examples,
    read_learner_sentences,
)
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from glasshead.assessment import SILENCE
from glasshead.assessment.scorer import SCORER_PATH, build_scorer_inputs

WIDTH = 96
MEMBER_COUNT, EPOCH_COUNT, BATCH_PHONES = 3, 6, 400
INPUT_NAMES = ("phones", "words", "evidence", "features")

type Sample = dict[str, Tensor]


class Member(nn.Module):
    def __init__(self, evidence_size: int, feature_size: int) -> None:
        super().__init__()
        self.phone, self.gate = (nn.Embedding(SILENCE, WIDTH) for _ in range(2))
        self.evidence, self.features = nn.Linear(evidence_size, WIDTH), nn.Linear(feature_size, WIDTH)
        self.combine, self.summary = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.contexts = nn.ModuleList(nn.Linear(5 * WIDTH, WIDTH) for _ in range(2))
        self.outputs, self.dropout = nn.Linear(WIDTH, 7), nn.Dropout(0.15)
        self.register_buffer("priors", torch.tensor([2.5, -3, 2, 0, 1, 1, 1]))

    def forward(
        self, phones: Tensor, words: Tensor, evidence: Tensor, features: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return logits for each phone (score, error, word score, stress) and for each sentence.

        Inputs have shape (batch, phones, ...). A phone is scored with its neighbours, its word and its sentence.
        """
        acoustics = self.features(features * 0.2) * (1 + 0.7 * self.gate(phones))
        x = torch.cat([acoustics, self.evidence(evidence) + 0.3 * self.phone(phones)], 2)
        x = self.combine(self.dropout(x.relu())).relu() * mask
        same_word = (words[:, :, None] == words[:, None, :]) * mask.transpose(1, 2)
        word_mean, weights = (
            same_word / same_word.sum(2, keepdim=True).clamp(min=1),
            mask / mask.sum(1, keepdim=True),
        )
        for context in self.contexts:
            padded, sentence = (
                functional.pad(x, (0, 0, 1, 1)),
                (self.summary(x).relu() * weights).sum(1, keepdim=True),
            )
            inputs = torch.cat([padded[:, :-2], x, padded[:, 2:], word_mean @ x, sentence * mask], 2)
            x = (x + context(self.dropout(inputs)).relu()) * mask
        logits = self.outputs(x) + self.priors
        phone_logits = torch.cat([logits[..., :2], word_mean @ logits[..., 2:3], logits[..., 3:4]], 2)
        return phone_logits, (logits[..., 4:] * weights).sum(1)


class Ensemble(nn.Module):
    def __init__(self, members: list[Member], mean: Tensor, deviation: Tensor) -> None:
        super().__init__()
        self.members, self.mean, self.deviation = nn.ModuleList(members), mean, deviation

    def forward(
        self, phones: Tensor, words: Tensor, evidence: Tensor, features: Tensor
    ) -> tuple[Tensor, ...]:
        inputs = (
            phones,
            words,
            evidence,
            (features - self.mean) / self.deviation,
            torch.ones_like(evidence[:, :1]),
        )
        outputs = [member(*(tensor[None] for tensor in inputs)) for member in self.members]
        return tuple(sum(logits)[0] / len(outputs) for logits in zip(*outputs, strict=True))


def create_sample(example: Example) -> Sample:
    text, arrays = example.evidence.text, build_scorer_inputs(example.evidence)
    is_vowel, is_primary = np.array([phone.is_vowel for phone in text.phones]), np.array(text.stress) == 1
    is_unambiguous = np.array(
        [w.stress.count(1) == 1 and not w.alternative_stress_indices for w in text.words]
    )
    is_error = np.where(np.isnan(example.phone_scores), np.nan, example.phone_scores < 0.5)
    arrays |= {
        "features": arrays["features"].astype(np.float16),
        "targets": np.column_stack([example.phone_scores, is_error, example.word_scores]).astype(np.float32),
        "is_vowel": is_vowel,
        "is_stress_target": is_primary & example.has_stress_labels & is_unambiguous[arrays["words"]],
        "sentence_scores": example.sentence_scores.astype(np.float32),
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _sum_cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return errors * targets.isfinite()


def compute_loss(member: Member, samples: list[Sample], mean: Tensor, deviation: Tensor) -> Tensor:
    batch = {
        name: pad_sequence([sample[name] for sample in samples], batch_first=True) for name in samples[0]
    }
    mask = pad_sequence([torch.ones(len(sample["phones"]), 1) for sample in samples], batch_first=True)
    is_kept = torch.rand(len(samples), 1, len(mean)) > 0.3
    features = (batch["features"] - mean) * (is_kept / (0.7 * deviation))
    phone_logits, sentence_logits = member(batch["phones"], batch["words"], batch["evidence"], features, mask)
    phone_loss = (_sum_cross_entropy(phone_logits[..., :3], batch["targets"]) * mask) @ torch.tensor(
        [1.5, 0.7, 0.7]
    )
    sentence_loss = _sum_cross_entropy(sentence_logits, batch["sentence_scores"])
    is_candidate = (batch["words"][:, :, None] == batch["words"][:, None, :]) & batch["is_vowel"][:, None, :]
    stress_logits = phone_logits[..., 3]
    stress_loss = torch.where(is_candidate, stress_logits[:, None, :], -1e4).logsumexp(2) - stress_logits
    return (
        phone_loss.sum() + 20 * sentence_loss.sum() + (stress_loss * batch["is_stress_target"]).sum()
    ) / BATCH_PHONES


def split_batches(groups: list[list[Sample]]) -> list[list[Sample]]:
    """Take one sample from each group of alternatives, and batch them by length."""
    samples = sorted(
        map(random.choice, groups), key=lambda sample: len(sample["phones"]) + random.uniform(0, 8)
    )
    totals = np.cumsum([len(sample["phones"]) for sample in samples]) // BATCH_PHONES
    batches = [[samples[index] for index in np.flatnonzero(totals == total)] for total in np.unique(totals)]
    return random.sample(batches, len(batches))


def train_member(groups: list[list[Sample]], mean: Tensor, deviation: Tensor) -> Member:
    member = Member(groups[0][0]["evidence"].shape[1], len(mean))
    batches = [batch for _ in range(EPOCH_COUNT) for batch in split_batches(groups)]
    optimizer = torch.optim.AdamW(member.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1.5e-3, len(batches), pct_start=0.15)
    for batch in batches:
        optimizer.zero_grad()
        compute_loss(member, batch, mean, deviation).backward()
        nn.utils.clip_grad_norm_(member.parameters(), 2.0)
        optimizer.step()
        schedule.step()
    return member.eval()


def load_sample_groups() -> list[list[Sample]]:
    """A sentence's typed and spelled forms are alternatives, so that an epoch sees its recording once."""
    rng, groups = np.random.default_rng(0), []
    sentences = [sentence for sentence in read_learner_sentences("train") if not sentence.is_held_out]
    for example in itertools.chain(
        generate_learner_examples(sentences, rng),
        generate_native_examples(rng, held_out=False),
        generate_moved_stress_examples(),
    ):
        if example.kind == "sentence":
            groups[-1].append(create_sample(example))
        else:
            groups.append([create_sample(example)])
    return groups


def train_scorer(groups: list[list[Sample]]) -> None:
    random.seed(0)
    torch.manual_seed(0)
    features = torch.cat([group[0]["features"] for group in groups[::5]]).float()
    # The floor keeps nearly constant features from being amplified.
    mean, deviation = features.mean(0), features.std(0).clamp(min=0.02)
    ensemble = Ensemble([train_member(groups, mean, deviation) for _ in range(MEMBER_COUNT)], mean, deviation)
    inputs = {name: groups[0][0][name] for name in INPUT_NAMES}
    inputs["features"] = inputs["features"].float()
    export_graph(ensemble, inputs, ["phone_logits", "sentence_logits"], SCORER_PATH)


if __name__ == "__main__":
    train_scorer(load_sample_groups())
