import csv
import math
import re

import pytest
from scipy import stats

from glasshead.analysis import read_results
from glasshead.errors import GlassheadError
from glasshead.experiments import TrialRow, list_builtin_designs
from glasshead.experiments.trial_log import Header, append_log_entry, create_log
from glasshead.reports import format_report, write_html
from glasshead_app.main import main

# Wang et al. (2012), Table 3: each pair's identification rate, and its words' realism.
TABLE_3 = [
    ("bat", "bet", 84.6, 3.5, 3.6),
    ("house", "horse", 92.3, 4.0, 3.8),
    ("vine", "wine", 76.9, 3.0, 2.9),
    ("thing", "sing", 92.3, 3.4, 3.1),
    ("they", "fay", 100, 3.4, 3.8),
    ("night", "might", 100, 3.3, 3.4),
    ("lay", "ray", 84.6, 3.2, 3.0),
    ("buy", "boy", 100, 3.4, 3.1),
    ("choke", "joke", 92.3, 3.2, 3.2),
    ("sea", "she", 84.6, 3.2, 3.1),
    ("beer", "bear", 100, 3.2, 3.3),
]


def write_log(directory, number, trials, title="Test"):
    """Write a simulated participant's log."""
    path = directory / "participants" / f"p{number}.jsonl"
    design = list_builtin_designs()["wang"].read_text("utf-8")
    identity = {"participant": f"P{number}", "number": number}
    create_log(path, Header(**identity, title=title, started="", trials=len(trials), design=design))
    for index, fields in enumerate(trials, 1):
        append_log_entry(
            path,
            TrialRow(**identity, trial=index, **{"block": "test", "condition": "F", "rt_ms": 900} | fields),
        )


def create_pair_trial(pair, is_correct, is_reversed=False, ratings=(3, 3), **overrides):
    order = slice(None, None, -1 if is_reversed else 1)
    (first, second), (rating_1, rating_2) = pair[order], ratings[order]
    presented = {"stimulus_1": first, "stimulus_2": second, "rating_1": rating_1, "rating_2": rating_2}
    answer = {"expected": first, "response": first if is_correct else second, "correct": is_correct}
    return {"task": "pairs", "item": pair, "choices": pair} | presented | answer | overrides


def get_table(report, title, index=0):
    return next(section for section in report.sections if section.title == title).tables[index]


@pytest.fixture
def wangs_counts(tmp_path):
    def get_rating(mean, participant_index):
        total = math.ceil(13 * mean - 0.5)  # 45 and 46 of 13 both print as 3.5; this takes the lower.
        return total // 13 + (participant_index < total % 13)

    for participant_index in range(13):
        trials = [
            create_pair_trial(
                (a, b),
                participant_index < round(13 * rate / 100),
                participant_index % 2,
                (get_rating(x, participant_index), get_rating(y, participant_index)),
            )
            for a, b, rate, x, y in TABLE_3
        ]
        write_log(
            tmp_path,
            participant_index + 1,
            [create_pair_trial(("map", "nap"), False, block="practice", practice=True), *trials],
        )
    return tmp_path


def test_counts_derived_from_wangs_table_reproduce_it(wangs_counts):
    report = read_results(wangs_counts).build_report()
    wang = get_table(report, "Wang's Table 3")
    assert [(r[1], r[4], float(r[2]), float(r[3]), float(r[6])) for r in wang.rows] == TABLE_3
    assert "91.6% of 286 animations identified (131 of 143 choices); mean realism 3.32" in wang.caption


def test_a_pairs_two_answers_are_one_choice_in_the_interval(wangs_counts):
    (overview,) = get_table(read_results(wangs_counts).build_report(), "Overview").rows
    assert overview[2:5] == ("131 of 143", "91.6", "85.9 to 95.1")


def test_conditions_are_compared_by_participant(tmp_path):
    correct_counts = {"F": [2, 3, 1, 3], "FT": [4, 4, 3, 3]}
    for participant_index in range(4):
        trials = [
            create_pair_trial((a, b), index < counts[participant_index], index % 2, condition=name)
            for name, counts in reversed(correct_counts.items())
            for index, (a, b, *_) in enumerate(TABLE_3[:4])
        ]
        write_log(tmp_path, participant_index + 1, trials)
    (row,) = get_table(read_results(tmp_path).build_report(), "Comparisons").rows
    test = stats.ttest_rel(correct_counts["FT"], correct_counts["F"])
    assert row[:3] == ("FT − F", "4 paired", "31.25")
    assert row[4:7] == (f"{test.statistic:.2f}", "3", f"{test.pvalue:.3f}")


def create_identification_trial(presented, response, choices):
    answer = {"expected": presented, "response": response, "correct": presented == response}
    return {"task": "identify", "item": choices, "choices": choices, "stimulus_1": presented} | answer


def test_the_confusion_matrix_counts_responses_by_stimulus(tmp_path):
    answers = [("fin", "fin"), ("fin", "thin"), ("thin", "fin"), ("thin", "fin"), ("sin", "sin")]
    write_log(
        tmp_path, 1, [create_identification_trial(*answer, ("fin", "thin", "sin")) for answer in answers]
    )
    matrix = get_table(read_results(tmp_path).build_report(), "Confusions")
    assert matrix.header[1:] == ("fin", "thin", "sin")
    assert matrix.rows == [("fin", "1", "1", "0"), ("thin", "2", "0", "0"), ("sin", "0", "0", "1")]


def test_users_text_stays_text_in_the_csv_and_the_report(tmp_path):
    choices = ("=1+1", "/θɪŋk/", "<script>$x^$")
    trials = [create_identification_trial(word, choices[0], choices) | {"snr": -6.0} for word in choices]
    write_log(tmp_path, 1, trials, title="<b>Mine</b>")
    results = read_results(tmp_path)
    results.write_trials(tmp_path / "trials.csv")
    write_html(results.build_report(), tmp_path / "report.html")
    with (tmp_path / "trials.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["stimulus_1"] for row in rows] == ["'=1+1", "/θɪŋk/", "<script>$x^$"]
    assert [(row["correct"], row["snr"], row["rating_1"]) for row in rows[:2]] == [
        ("1", "-6.0", ""),
        ("0", "-6.0", ""),
    ]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;b&gt;Mine" in page
    assert "<script" not in page
    assert set(re.findall(r'src(?:set)?="([^,]*)', page)) == {"data:image/svg+xml;base64"}


def test_the_command_prints_the_report_and_writes_the_csv(wangs_counts, capsys):
    assert main(["results", str(wangs_counts), "--csv", str(wangs_counts / "trials.csv")]) == 0
    assert capsys.readouterr().out.strip() == format_report(read_results(wangs_counts).build_report())
    assert len((wangs_counts / "trials.csv").read_text("utf-8").splitlines()) == 1 + 13 * 12


def test_a_participant_with_no_trials_yet_is_reported(tmp_path):
    write_log(tmp_path, 1, [])
    assert [section.title for section in read_results(tmp_path).build_report().sections] == ["Participants"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"version":1', '"version":2', 1), "newer Glasshead"),
        (lambda text: text.replace('"rt_ms"', '"', 1), "line 2, is corrupt"),
        (lambda text: text.replace('"response":"bat"', '"response":"cat"'), "line 3, is corrupt"),
        (lambda text: text.replace('"P1"', '"p2"'), "the same participant"),
    ],
)
def test_an_invalid_log_is_rejected(wangs_counts, change, cause):
    path = wangs_counts / "participants" / "p1.jsonl"
    path.write_text(change(path.read_text("utf-8")), "utf-8")
    with pytest.raises(GlassheadError, match=cause):
        read_results(wangs_counts)
