"""The results of an experiment: its logs and scores, the trials CSV and the report."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from glasshead.analysis.aggregation import count_correct, group_by
from glasshead.analysis.automatic_scores import compute_automatic_scores
from glasshead.analysis.exclusions import Exclusions, find_changed_stimuli
from glasshead.analysis.gains import format_interaction
from glasshead.analysis.listeners import ListeningResults
from glasshead.analysis.perception_report import build_perception_sections
from glasshead.analysis.perception_tables import format_wang_summary
from glasshead.analysis.training_report import build_training_sections, compute_study_gains
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments import (
    Design,
    Log,
    Task,
    TrialRow,
    get_results_directory,
    list_builtin_designs,
    list_listening_tests,
    parse_design,
    parse_stored_design,
    read_logs,
    resolve_design_path,
)
from glasshead.experiments.design_file import MAX_MEGABYTES
from glasshead.reports import MISSING_VALUE, Report, Section, Table, format_count, format_number
from glasshead.storage.file_io import read_text
from glasshead.storage.tables import write_table


@dataclass(frozen=True)
class Results:
    """An experiment's logs, with everything that its report needs.

    Attributes
    ----------
    logs
        At least one.
    exclusions
        By the rules of the current design file or, without one, of the last participant's design.
    listening_results
        The listening tests that have responses.
    automatic_scores
        From 0 to 100, by recording.
    notes
        Sentences for the summary about data that is missing or could not be read.
    """

    logs: list[Log]
    exclusions: Exclusions
    listening_results: list[ListeningResults] = field(default_factory=list)
    automatic_scores: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def rows(self) -> list[TrialRow]:
        return [row for log in self.logs for row in log.rows]

    def write_trials(self, path: Path) -> None:
        """Write a CSV to `path` with one row for each trial, excluded ones too. Booleans are 1 and 0."""
        columns = [model_field.alias or name for name, model_field in TrialRow.model_fields.items()]
        scores = {f"listeners_{results.name}": results.scores for results in self.listening_results}
        scores["automatic_score"] = self.automatic_scores
        records = (
            [
                *map(_format_cell, row.model_dump().values()),
                self.exclusions.get_reason(row),
                *(by_recording.get(row.recording) for by_recording in scores.values()),
            ]
            for row in self.rows
        )
        write_table(path, [*columns, "excluded", *scores], records)

    def write_listener_responses(self, path: Path) -> None:
        """Write a CSV to `path` with one row for each included response of the listening tests, unblinded."""
        trials = {row.recording: row for row in self.rows if row.recording}
        header = ["test", "listener", "listener_trial", "participant", "group", "block", "word", "recording"]
        header += ["rating", "response", "correct", "automatic_score", "excluded"]
        records = (
            [
                *(results.name, response.row.participant, response.row.trial),
                *(trial.participant, trial.group, trial.block, trial.expected, trial.recording),
                *(response.row.rating_1, response.row.response, _format_cell(response.row.correct)),
                *(self.automatic_scores.get(trial.recording), self.exclusions.get_reason(trial)),
            ]
            for results in self.listening_results
            for response in results.responses
            if (trial := trials.get(response.recording))
        )
        write_table(path, header, records)

    def build_report(self) -> Report:
        """Return the summary, tables and plots of the included trials."""
        # The last participant's design comes last, and sets the order.
        logs_by_design = {
            log.header.design: log
            for log in self.logs[:-1]
            if log.header.design != self.logs[-1].header.design
        }
        designs = [parse_stored_design(log) for log in (*logs_by_design.values(), self.logs[-1])]
        rows = _sort_in_design_order(self.exclusions.select_rows(), designs[-1])
        group_names = [condition.name for condition in designs[-1].conditions]
        gains = compute_study_gains(rows, self.listening_results, self.automatic_scores, group_names)
        summary = self._summarize(rows)
        summary += [
            f"{first.measure[0].upper()}{first.measure[1:]}: {format_interaction(first)}."
            for first, *_ in gains
            if len(first.groups) > 1
        ]
        sections = [
            *build_training_sections(gains, self.listening_results, self.automatic_scores),
            *build_perception_sections([row for row in rows if row.task.is_perceptual], designs),
            Section("Questionnaire", tables=_build_questionnaire_tables(rows)),
            Section("Participants", tables=(self._build_participants_table(),)),
        ]
        return Report(
            self.logs[-1].header.title,
            (*summary, *self.notes),
            tuple(section for section in sections if section.tables),
        )

    def _summarize(self, rows: list[TrialRow]) -> list[str]:
        participants = format_count(len(self.logs) - len(self.exclusions.participant_reasons), "participant")
        lines = [f"{participants} and {format_count(len(rows), 'trial')}, without practice."]
        if pair_rows := [row for row in rows if row.task is Task.PAIRS]:
            lines.append(f"{format_wang_summary(pair_rows)}.")
        lines += self.exclusions.format_summary()
        if changed_stimuli := find_changed_stimuli(self.rows):
            lines.append(
                f"These stimuli changed during the study: {', '.join(changed_stimuli)}. See the CSV's clips column."
            )
        codes = [log.header.participant for log in self.logs if not all(e.completed for e in log.lessons)]
        if codes := [code for code in codes if code not in self.exclusions.participant_reasons]:
            lines.append(f"Left a lesson before its end: {', '.join(codes)}.")
        if len(fingerprints := {row.design for row in rows}) > 1:
            lines.append(
                f"The design was changed: these trials come from {len(fingerprints)} versions of it."
            )
        return lines

    def _build_participants_table(self) -> Table:
        records = []
        for log in self.logs:
            header, rows = log.header, log.rows
            scored_rows = [
                row for row in rows if row.correct is not None and not self.exclusions.get_reason(row)
            ]
            lesson_seconds = sum(lesson.duration_seconds or 0 for lesson in log.lessons)
            records.append(
                {
                    "Participant": header.participant,
                    "Started": header.started[:16].replace("T", " "),
                    "Group": header.group,
                    "Excluded": self.exclusions.participant_reasons.get(header.participant, ""),
                    "Number": str(header.number),
                    "Trials": f"{len(rows)} of {header.trial_count}",
                    "Right (%)": format_number(100 * count_correct(scored_rows) / len(scored_rows))
                    if scored_rows
                    else "",
                    "Lesson (min)": format_number(lesson_seconds / 60) if lesson_seconds else "",
                    "Replays": str(sum(row.replays for row in rows)),
                    "Dropped frames": str(sum(row.dropped_frames for row in rows)),
                    "Sound dropouts": str(sum(row.sound_dropouts for row in rows)),
                    "Resumed": str(sum(row.after_resume for row in rows)),
                }
            )
        headings = tuple(heading for heading in records[0] if any(record[heading] for record in records))
        cells = [tuple(record[heading] or MISSING_VALUE for heading in headings) for record in records]
        return Table(headings, cells, tuple(range(headings.index("Number"))))


def _format_cell(value: object) -> object:
    if isinstance(value, tuple):
        return " | ".join(map(str, value))
    return int(value) if isinstance(value, bool) else value


def _sort_in_design_order(rows: list[TrialRow], design: Design) -> list[TrialRow]:
    blocks = {block.name: index for index, block in enumerate(design.blocks)}
    conditions = {condition.name: index for index, condition in enumerate(design.conditions)}
    items = {
        (block.name, tuple(stimulus.name for stimulus in item)): index
        for block in design.blocks
        for index, item in enumerate(design.get_items(block))
    }
    last = float("inf")
    return sorted(
        rows,
        key=lambda row: (
            blocks.get(row.block, last),
            conditions.get(row.condition, last),
            items.get((row.block, row.item), last),
        ),
    )


def _build_questionnaire_tables(rows: list[TrialRow]) -> tuple[Table, ...]:
    questions = group_by((r for r in rows if r.task is Task.QUESTIONNAIRE), lambda r: (r.block, r.stimulus_1))
    tables = []
    for (block, name), members in questions.items():
        groups = list(dict.fromkeys(row.group for row in members))
        counts = Counter((row.response, row.group) for row in members)
        responses = dict.fromkeys([*members[0].choices, *sorted(row.response for row in members)])
        cells = [
            (text or MISSING_VALUE, *(str(counts[text, group]) for group in groups)) for text in responses
        ]
        tables.append(
            Table(("Response", *(group or "People" for group in groups)), cells, caption=f"{block}: {name}")
        )
    return tuple(tables)


def _read_exclusions(directory: Path, design_path: Path | None) -> tuple[Exclusions | None, list[str]]:
    """Return the exclusions of the logs in `directory`, or None if there are none, and notes for the summary."""
    if not (logs := read_logs(directory)):
        return None, []
    for duplicates in group_by(logs, lambda log: log.header.participant.casefold()).values():
        if len(duplicates) > 1:
            raise GlassheadError(
                f"{duplicates[0].path} and {duplicates[1].path} are the same participant; remove one."
            )
    notes = []
    if design_path:
        try:
            text = read_text(design_path, max_megabytes=MAX_MEGABYTES)
            return Exclusions.from_logs(parse_design(text, str(design_path), is_strict=False), logs), []
        except GlassheadError as error:
            notes.append(f"The exclusion rules are those of the last participant's design. {error}")
    return Exclusions.from_logs(parse_stored_design(logs[-1]), logs), notes


def _find_design(directory: Path) -> Path | None:
    directory = directory.resolve()
    stem = directory.name.removesuffix("-results")
    candidates = [
        *(directory.parent / f"{stem}{suffix}" for suffix in (".yaml", ".yml")),
        *list_builtin_designs().values(),
    ]
    return next(
        (p for p in candidates if p.is_file() and get_results_directory(p).resolve() == directory), None
    )


def read_results(source: Path | str, progress: Progress = ignore_progress) -> Results:
    """Read an experiment's logs and listening tests, and score its recordings.

    Parameters
    ----------
    source
        A results directory, a design file, or the name of a built-in design.
    progress
        Reports the scoring of recordings that have no cached score.

    Raises
    ------
    GlassheadError
        If there are no participants, a log is corrupt, or two logs are of one participant.
    """
    path = resolve_design_path(source)
    if not path.exists():
        raise GlassheadError(f"{source} is neither a design nor a results directory.")
    directory, design_path = (
        (path, _find_design(path)) if path.is_dir() else (get_results_directory(path), path)
    )
    exclusions, notes = _read_exclusions(directory, design_path)
    if exclusions is None:
        raise GlassheadError(f"No one has taken part yet: {directory} holds no participants.")
    logs = list(exclusions.logs)
    recordings = [row.recording for row in exclusions.select_rows() if row.recording]
    if not recordings:
        return Results(logs, exclusions, notes=tuple(notes))

    listening_results = []
    for test in list_listening_tests(directory):
        listener_exclusions, test_notes = _read_exclusions(test.results_directory, test.design_path)
        test_notes += (
            listener_exclusions.format_summary() if listener_exclusions else ["It has no listeners yet."]
        )
        if (
            listener_exclusions
            and (results := ListeningResults.from_test(test, listener_exclusions)).responses
        ):
            listening_results.append(results)
            if missing_count := sum(recording not in results.scores for recording in recordings):
                test_notes.append(f"No listener has judged {format_count(missing_count, 'recording')}.")
        notes += [f"Listening test “{test.name}”: {' '.join(test_notes)}"] if test_notes else []
    automatic_scores = {}
    try:
        rows = [row for log in logs for row in log.rows if row.recording and not row.practice]
        automatic_scores = compute_automatic_scores(
            directory, rows, parse_stored_design(logs[-1]).language, progress
        )
    except GlassheadError as error:
        notes.append(f"There are no automatic scores. {error}")
    else:
        if missing_count := sum(recording not in automatic_scores for recording in recordings):
            count = format_count(missing_count, "recording")
            notes.append(
                f"No automatic score for {count}: missing, unusable, or with phones that are not validated."
            )
    return Results(logs, exclusions, listening_results, automatic_scores, tuple(notes))
