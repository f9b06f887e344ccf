"""`glasshead judge`: a recording, or a list of them, judged against what should have been said."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glasshead.errors import GlassheadError
from glasshead_app.cli._common import Commands, add_language_option, show_progress_bar

if TYPE_CHECKING:
    from glasshead.storage.tables import Row

_COLUMNS = {
    "file": ["take", "path", "filename", "recording", "audio"],
    "text": ["word", "target", "sentence"],
    "against": ["rival"],
}
_SENTENCE_SCORES = ("score", "fluency", "prosody")
type Result = dict[str, Any]


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("judge", help="judge a recording of a word or sentence, and advise")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("recording", nargs="?", metavar="RECORDING", help="WAV, FLAC, OGG, Opus, MP3 or M4A")
    source.add_argument(
        "--list", type=Path, metavar="LIST.tsv", help="columns: file (relative to the list), text, against"
    )
    parser.add_argument("--text", help="what should have been said: words, or /phones/")
    parser.add_argument("--against", metavar="TEXT", help="a competitor that may have been said instead")
    parser.add_argument("--json", action="store_true", help="print one object a line")
    add_language_option(parser)
    parser.set_defaults(run=run_command)


def run_command(arguments: argparse.Namespace) -> int:
    from glasshead.phones import get_language

    language = get_language(arguments.language).code
    if arguments.list:
        if arguments.text or arguments.against:
            raise GlassheadError(
                "--text and --against cannot be combined with --list, whose columns supply both."
            )
        results = _judge_list(arguments.list, language)
    elif arguments.text is None:
        raise GlassheadError("--text is required with a recording: give what should have been said.")
    else:
        name = arguments.recording
        results = iter([_judge_file(name, Path(name), arguments.text, arguments.against, language)])
    for result in results:
        print(json.dumps(result) if arguments.json else _format_result(result), flush=True)
    return 0


def _ensure_model() -> None:
    from glasshead.assessment import ensure_encoder

    with show_progress_bar() as progress:
        ensure_encoder(progress)


def _judge_list(path: Path, language: str) -> Iterator[Result]:
    from concurrent.futures import ThreadPoolExecutor

    from glasshead.storage.tables import read_table

    rows = read_table(path, _COLUMNS, required=["file", "text"])
    if not rows:
        raise GlassheadError(f"{path} has no rows under its headings.")
    # A failed download is not an error of any row, so it stops the list.
    _ensure_model()
    # Two at once, so that one recording's Python runs beside another's model.
    pool = ThreadPoolExecutor(2)
    try:
        yield from pool.map(lambda row: _judge_row(row, path.parent, language), rows)
    finally:
        pool.shutdown(cancel_futures=True)


def _judge_row(row: Row, directory: Path, language: str) -> Result:
    try:
        if not row["file"]:
            raise GlassheadError(f"Line {row.line} of the list names no file.")
        return _judge_file(row["file"], directory / row["file"], row["text"], row["against"], language)
    except (GlassheadError, OSError) as error:
        closer_to = {"closer_to": None} if row["against"] else {}
        result = {"file": row["file"], "verdict": "unusable", **closer_to, "advice": str(error)}
        return result | dict.fromkeys(_SENTENCE_SCORES) | {"words": [], "phones": []}


def _judge_file(name: str, path: Path, text: str, against: str | None, language: str) -> Result:
    from glasshead.advice import advise
    from glasshead.assessment import MAX_RECORDING_SECONDS, judge
    from glasshead.audio import read_sound
    from glasshead.text import pronounce

    expected, competitor = pronounce(text, language), pronounce(against, language) if against else None
    sound = read_sound(path, max_seconds=MAX_RECORDING_SECONDS)
    _ensure_model()
    judgement = judge(sound, expected, competitor)
    return {
        "file": name,
        "verdict": judgement.verdict,
        **({"closer_to": judgement.closer_to} if competitor else {}),
        "advice": advise(judgement).text,
        **{
            name: None if value is None else round(value, 3)
            for name, value in zip(
                _SENTENCE_SCORES, (judgement.score, judgement.fluency, judgement.prosody), strict=True
            )
        },
        "words": [
            {
                "text": word.text,
                "start": word.start,
                "end": word.end,
                "score": round(word.score, 3),
                "status": word.status,
            }
            for word in judgement.words
        ],
        "phones": [
            {
                "ipa": judged.phone.ipa,
                "start": judged.start,
                "end": judged.end,
                "score": round(judged.score, 3),
                "heard": "?" if judged.is_unclear else judged.heard and judged.heard.ipa,
            }
            for judged in judgement.phones
        ],
    }


def _format_result(result: Result) -> str:
    closer_to = {"text": ", closer to the text", "against": ", closer to the rival"}.get(
        result.get("closer_to", ""), ""
    )
    lines = [f"{result['file']}: {result['verdict']}{closer_to}"]
    for phone in result["phones"]:
        heard = "" if phone["heard"] == phone["ipa"] else f"  heard {phone['heard'] or 'nothing'}"
        lines.append(
            f"  {phone['ipa']:<3} {phone['start']:.2f}–{phone['end']:.2f} s  {phone['score']:.2f}{heard}"
        )
    if len(result["words"]) > 1:
        lines += [f"  {word['text']}: {word['status']}, {word['score']:.2f}" for word in result["words"]]
        lines.append("  " + ", ".join(f"{name} {result[name]:.2f}" for name in _SENTENCE_SCORES))
    return "\n".join([*lines, result["advice"]])
