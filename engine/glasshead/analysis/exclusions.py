"""Applies a design's exclusion rules, and finds stimuli that changed during a study."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from glasshead.analysis.aggregation import count_correct
from glasshead.experiments import Design, Log, Task, TrialRow, normalize_response
from glasshead.reports import format_count

# A pair can be labelled from its first animation, and a rating waits for the end of its clip.
_TIMED_TASKS = (Task.IDENTIFY, Task.AX, Task.ABX)


class ExclusionReason(StrEnum):
    """The values of the CSV column `excluded`."""

    PRACTICE = "practice"
    UNFINISHED = "unfinished"
    LISTED = "listed"
    QUESTIONNAIRE = "questionnaire"
    LESSON = "lesson"
    ACCURACY = "accuracy"
    TIMEOUT = "timeout"
    ANTICIPATORY = "anticipatory"
    SLOW = "slow"


@dataclass(frozen=True)
class Exclusions:
    """The outcome of the exclusion rules of `design` for `logs`."""

    design: Design
    logs: Sequence[Log]
    participant_reasons: dict[str, ExclusionReason]

    @classmethod
    def from_logs(cls, design: Design, logs: Sequence[Log]) -> Exclusions:
        """Apply the rules of `design` to each of `logs`."""
        reasons = {log.header.participant: _get_participant_reason(design, log) for log in logs}
        return cls(design, logs, {code: reason for code, reason in reasons.items() if reason})

    def get_reason(self, row: TrialRow) -> ExclusionReason | None:
        """Return why the statistics omit `row`, or None if they include it.

        A fast response after a replay is not anticipatory, because the stimulus was already presented.
        """
        rules = self.design.exclusion_rules
        if row.practice:
            return ExclusionReason.PRACTICE
        if reason := self.participant_reasons.get(row.participant):
            return reason
        if row.timed_out:
            return ExclusionReason.TIMEOUT
        if row.task in _TIMED_TASKS and row.rt_ms is not None:
            if row.rt_ms < rules.faster_than and not row.replays:
                return ExclusionReason.ANTICIPATORY
            if rules.slower_than is not None and row.rt_ms > rules.slower_than:
                return ExclusionReason.SLOW
        return None

    def select_rows(self, reason: ExclusionReason | None = None) -> list[TrialRow]:
        """Return the trials excluded for `reason`; by default, those that are included."""
        return [row for log in self.logs for row in log.rows if self.get_reason(row) is reason]

    def format_summary(self) -> list[str]:
        """Return one sentence for each rule that excluded anything."""
        rules, lines = self.design.exclusion_rules, []
        for reason, noun, cause in (
            (ExclusionReason.UNFINISHED, "unfinished participant", ""),
            (ExclusionReason.LISTED, "participant", " listed in the design"),
            (ExclusionReason.QUESTIONNAIRE, "participant", " by a questionnaire answer"),
            (ExclusionReason.LESSON, "participant", " who left a lesson early"),
            (ExclusionReason.ACCURACY, "participant", f" with accuracy below {rules.accuracy_below or 0:g}%"),
        ):
            if codes := [code for code, actual in self.participant_reasons.items() if actual is reason]:
                trials = format_count(len(self.select_rows(reason)), "trial")
                lines.append(
                    f"Excluded: {format_count(len(codes), noun)}{cause} ({', '.join(codes)}), with {trials}."
                )
        for reason, noun, cause in (
            (ExclusionReason.TIMEOUT, "trial", " with no response before the timeout"),
            (
                ExclusionReason.ANTICIPATORY,
                "anticipatory response",
                f", faster than {rules.faster_than:g} ms",
            ),
            (ExclusionReason.SLOW, "response", f" slower than {rules.slower_than or 0:g} ms"),
        ):
            if rows := self.select_rows(reason):
                lines.append(f"Excluded: {format_count(len(rows), noun)}{cause}.")
        codes = {log.header.participant.casefold() for log in self.logs}
        if unknown_codes := [code for code in rules.participants if code.casefold() not in codes]:
            lines.append(f"The design excludes codes that no participant has: {', '.join(unknown_codes)}.")
        return lines


def _get_participant_reason(design: Design, log: Log) -> ExclusionReason | None:
    rules = design.exclusion_rules
    if not log.is_finished:
        return ExclusionReason.UNFINISHED
    if log.header.participant.casefold() in map(str.casefold, rules.participants):
        return ExclusionReason.LISTED
    excluded_responses = {
        (block.name, item.name, normalize_response(response))
        for block in design.blocks
        for item in block.questions
        for response in item.exclude_if
    }
    if any(
        (row.block, row.stimulus_1, normalize_response(row.response)) in excluded_responses
        for row in log.rows
    ):
        return ExclusionReason.QUESTIONNAIRE
    if rules.incomplete_lesson and not all(lesson.completed for lesson in log.lessons):
        return ExclusionReason.LESSON
    # A timeout counts as an error here, so that not responding cannot pass the check.
    scored_rows = [
        row
        for row in log.rows
        if row.expected and row.task.is_perceptual
        if (row.block.casefold() == rules.in_block.casefold() if rules.in_block else not row.practice)
    ]
    if rules.accuracy_below and 100 * count_correct(scored_rows) < rules.accuracy_below * len(scored_rows):
        return ExclusionReason.ACCURACY
    return None


def find_changed_stimuli(rows: Iterable[TrialRow]) -> list[str]:
    """Return the names of stimuli that were presented from several clips in one block and condition."""
    clips = defaultdict(set)
    for row in rows:
        names = [name for name in (row.stimulus_1, row.stimulus_2, row.stimulus_3) if name]
        for name, clip in zip(reversed(names), reversed(row.clips), strict=False):
            clips[name, row.block, row.condition, row.item].add(clip)
    return sorted({key[0] for key, versions in clips.items() if len(versions) > 1})
