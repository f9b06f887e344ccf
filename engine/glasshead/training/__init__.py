"""Training and evaluation of synthesis and inversion on a corpus."""

from glasshead.training.corpus_training import align_recording, evaluate_corpus, needs_alignment, train_corpus

__all__ = ["align_recording", "evaluate_corpus", "needs_alignment", "train_corpus"]
