"""The recognizer's training objectives. A phone's label is a weighted set of classes, not one class."""

import torch
from recognizer_network import RecognizerTensors
from recognizer_sampling import Batch
from torch import Tensor
from torch.nn import functional


def compute_set_ctc_loss(logits: Tensor, weights: Tensor, phone_counts: Tensor) -> Tensor:
    """Return each clip's negative log-likelihood, where phone j emits any class in proportion to `weights[j]`."""
    probabilities = logits.float().softmax(2)
    emissions = torch.cat([probabilities[..., -1:], probabilities @ weights.transpose(1, 2)], 2) + 1e-12
    batch_size, frame_count, column_count = emissions.shape
    targets = torch.arange(1, column_count, device=logits.device).expand(batch_size, -1)
    frame_counts = torch.full((batch_size,), frame_count)
    loss = functional.ctc_loss(
        emissions.log().transpose(0, 1),
        targets,
        frame_counts,
        phone_counts,
        reduction="none",
        zero_infinity=True,
    )
    # PyTorch's gradient includes the derivative of a softmax, which these emissions do not have.
    total = emissions.sum((1, 2))
    return loss - (total - total.detach()) * (loss != 0)


def get_frame_membership(batch: Batch, frame_count: int) -> Tensor:
    """Return shape (batch, phones, 10 ms frames), 1 where the frame lies in the phone."""
    frames = torch.arange(frame_count, device=batch["start"].device)
    return ((frames >= batch["start"][..., None]) & (frames < batch["end"][..., None])).float()


def _average(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.expand_as(values).sum() + 1)


def compute_losses(outputs: RecognizerTensors, batch: Batch) -> dict[str, Tensor]:
    counts = batch["phone_count"]
    phone_total = int(counts.sum()) + len(counts)
    has_ipa = ~batch["is_learner"]
    # Foreign phones have only approximate English labels.
    english_weights = 0.4 + 0.6 * batch["is_english"]
    english = compute_set_ctc_loss(outputs.english_logits, batch["english"], counts)
    ipa = compute_set_ctc_loss(outputs.ipa_logits, batch["ipa"] + ~has_ipa[:, None, None], counts)

    membership = get_frame_membership(batch, outputs.frame_logits.shape[1]).transpose(1, 2)
    is_speech = membership.amax(2)
    accepted = torch.cat([membership @ batch["english"][..., :-1], 1 - is_speech[..., None]], 2)
    frame_errors = -((outputs.frame_logits.float().softmax(2) * accepted).sum(2) + 1e-9).log()
    # Only the vowels corpus has boundaries that people marked, and no timed silence.
    has_timed_silence = batch["has_timed_silence"][:, None]
    frame_weights = torch.where(has_timed_silence, 1, 3 * is_speech)

    # Frame labels on the CTC outputs' non-blank classes shorten the initial all-blank phase of training.
    anchor_loss = 0
    for logits, head in ((outputs.english_logits, "english"), (outputs.ipa_logits, "ipa")):
        classes = membership[:, ::2] @ batch[head][..., :-1]
        errors = -((logits[..., :-1].float().softmax(2) * classes).sum(2) + 1e-9).log()
        anchor_loss = anchor_loss + _average(errors, classes.amax(2) > 0)

    return {
        "english": (english * english_weights).sum() / phone_total,
        "ipa": 0.6 * (ipa * has_ipa).sum() / phone_total,
        "frames": 0.7 * _average(frame_errors, frame_weights),
        "anchor": 0.15 * anchor_loss,
    }
