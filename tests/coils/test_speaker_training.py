import json
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file
from synthetic_speaker import COILS, REST, SHIFTS, create_timed_phones, create_utterance

from glasshead.coils import METHODS, load_speaker, network, save_speaker, synthesize, train_speaker
from glasshead.coils.storage import SPEAKER_FILE
from glasshead.coils.training import find_undertrained_phones
from glasshead.errors import GlassheadError
from glasshead.phones import PHONES


@pytest.fixture(scope="module")
def speaker():
    utterances = [create_utterance(seed) for seed in range(16)]
    utterances[0].trajectory.positions[30:70, 2] = np.nan
    lipless = replace(
        utterances[1].trajectory, coils=COILS[2:], positions=utterances[1].trajectory.positions[:, 2:]
    )
    utterances[1] = replace(utterances[1], trajectory=lipless)
    return train_speaker(utterances, palate=np.array([[100.0, 0], [60, 9]]))


def compute_error(speaker, method):
    unseen = create_utterance(99)
    made = synthesize(unseen.phones, duration=unseen.trajectory.duration, method=method, speaker=speaker)
    return np.sqrt(
        np.mean((made.sample_at(unseen.trajectory.times) - unseen.trajectory.positions)[..., ::2] ** 2)
    )


def test_recovers_planted_targets_despite_dropouts_and_missing_coils(speaker):
    assert speaker.coils == COILS
    for ipa, shift in SHIFTS.items():
        assert np.array(list(speaker.get_target(PHONES[ipa]).values())) == pytest.approx(
            REST + shift, abs=1.8
        )


def test_the_context_model_beats_both_of_wangs(speaker):
    errors = {method: compute_error(speaker, method) for method in METHODS}
    assert (
        errors["best"] < 0.4
        and errors["best"] < min(errors["hmm"], errors["dominance"])
        and max(errors.values()) < 1.5
    )


def test_phones_without_data_are_named_and_adapted(speaker):
    unmet, rare = find_undertrained_phones(speaker)
    assert {"k", "uː"} <= set(unmet) and "s" not in unmet and not rare
    k, t = (synthesize(create_timed_phones(f"ɑ {stop} ɑ"), speaker=speaker).sample_at(0.42) for stop in "kt")
    assert k[3, 2] > t[3, 2] + 2 and t[2, 2] > k[2, 2] + 1


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_speaker_moves_exactly_as_before(speaker, tmp_path, method):
    save_speaker(speaker, tmp_path)
    loaded = load_speaker(tmp_path)
    before, after = (
        synthesize(create_timed_phones("m iː k"), method=method, speaker=each) for each in (speaker, loaded)
    )
    assert np.array_equal(before.positions, after.positions) and np.array_equal(loaded.palate, speaker.palate)


def test_corrupt_newer_and_absent_speakers_are_refused(speaker, tmp_path):
    with pytest.raises(GlassheadError, match=r"has no speaker\.safetensors"):
        load_speaker(tmp_path)
    save_speaker(speaker, tmp_path)
    path = tmp_path / SPEAKER_FILE
    whole = path.read_bytes()
    for corrupt in (whole[:-9], whole[:-9] + b"123456789", b"\xff" * 64):
        path.write_bytes(corrupt)
        with pytest.raises(GlassheadError, match="corrupt"):
            load_speaker(tmp_path)
    save_file({}, path, {"glasshead": json.dumps({"version": 2})})
    with pytest.raises(GlassheadError, match="newer"):
        load_speaker(tmp_path)


def test_one_phone_with_no_silence_is_enough_to_train():
    whole = create_utterance(0)
    cut = replace(whole.trajectory, positions=whole.trajectory.positions[20:30], start=0.2)
    tiny = train_speaker([replace(whole, trajectory=cut)])
    assert len(tiny.token_counts) == 1
    for method in METHODS:
        assert (
            np.abs(
                synthesize(create_timed_phones("k æ t"), method=method, speaker=tiny).positions - REST
            ).max()
            < 30
        )


def test_network_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    layers = [random.normal(0, 0.3, shape) for shape in ((3, 4), (4,), (4, 2), (2,))]
    inputs, targets = random.normal(size=(5, 3)), random.normal(0, 0.1, (5, 2))
    found = network.compute_gradients(layers, inputs, targets, [np.ones((5, 3)), np.ones((5, 4))])

    def loss():
        return 0.5 * np.sum((network.predict(layers, inputs) - targets) ** 2) / 5

    for layer, gradient in zip(layers, found, strict=True):
        before = loss()
        layer.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient.flat[1], abs=1e-4)
