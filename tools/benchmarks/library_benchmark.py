"""One feature through the library, from a cold start: python library_benchmark.py FEATURE INPUT."""

import sys
from pathlib import Path

import glasshead as gh


def run_start(_: Path) -> None:
    gh.pronounce("ready")


def run_say(text: Path) -> None:
    gh.write_sound(text.with_suffix(".wav"), gh.speak(text.read_text("utf-8")).sound)


def _assess_and_advise(recording: Path, text: str) -> None:
    gh.advise(gh.judge(gh.read_sound(recording), gh.pronounce(text)))


def run_verdict(recording: Path) -> None:
    _assess_and_advise(recording, recording.with_suffix(".txt").read_text("utf-8"))


def run_recording_list(table: Path) -> None:
    from glasshead.storage.tables import read_table

    for row in read_table(table, {"file": [], "text": []}, required=["file", "text"]):
        _assess_and_advise(Path(row["file"]), row["text"])


def run_sweep(path: Path) -> None:
    gh.read_recording(path)


def run_training(corpus: Path) -> None:
    from glasshead.coils import save_speaker, train_speaker
    from glasshead.recordings import read_corpus

    utterances = [recording.utterance for recording in read_corpus(corpus)]
    save_speaker(train_speaker(utterances, name="timed"), corpus.with_name("speaker"))


def run_export(words: Path) -> None:
    from glasshead_app.export.film import Studio
    from glasshead_app.export.look import Look

    with Studio(Look("cutaway")) as studio:
        for word in words.read_text("utf-8").split():
            studio.write(gh.speak(word), words.with_name(f"{word}.mp4"))


def run_progress(_: Path) -> None:
    from glasshead.progress import Store, compute_review_states

    store = Store()
    compute_review_states(store.list_daily_counts(store.current_profile()))


if __name__ == "__main__":
    globals()[f"run_{sys.argv[1]}"](Path(sys.argv[2]))
