import re
import subprocess
import sys
import time
from pathlib import Path

from glasshead.analysis import read_results
from glasshead.experiments import Experiment, list_builtin_designs
from glasshead.experiments.trial_order import plan_block

PARTICIPANT = Path(__file__).with_name("simulated_participant.py")


def test_wangs_whole_experiment_is_killed_resumes_and_yields_the_table(tmp_path, loopback):
    text = list_builtin_designs()["wang"].read_text("utf-8")
    text = text.replace("    equal durations", "    speed: 2\n    margin: 0.05\n    equal durations")
    (tmp_path / "wang.yaml").write_text(text.replace("    replays", "    gap: 0\n    replays"), "utf-8")
    experiment = Experiment(tmp_path / "wang.yaml")
    experiment.prepare()
    command = [sys.executable, PARTICIPANT, "experiment", "run", experiment.path, "--participant", "P01"]

    with subprocess.Popen(command) as first:
        try:
            deadline = time.monotonic() + 300
            while not ((log := experiment.find_log("P01")) and len(log.rows) >= 9):
                assert first.poll() is None and time.monotonic() < deadline
                time.sleep(0.3)
        finally:
            first.kill()
    before = experiment.find_log("P01").rows
    assert 9 <= len(before) < 24
    subprocess.run([*command, "--resume"], check=True, timeout=600)

    rows = experiment.find_log("P01").rows
    planned = [
        trial for block in experiment.design.blocks for trial in plan_block(experiment.design, block, 1)
    ]
    assert rows[: len(before)] == before
    assert [(row.condition, row.stimulus_1) for row in rows] == [
        (t.condition.name, t.presented_stimuli[0].name) for t in planned
    ]
    assert [row.trial for row in rows if row.after_resume] == [len(before) + 1]
    assert all(row.rt_ms >= 0 for row in rows)
    sections = {section.title: section for section in read_results(experiment.path).build_report().sections}
    both, face, transparent = sections["Wang's Table 3"].tables
    assert re.match(r"All conditions: 95.5% of 44 animations identified \(21 of 22 choices\)", both.caption)
    assert both.rows[:3] == [
        ("/æ/ vs /ɛ/", "bat", "100.0", "3.0", "bet", "100.0", "3.0"),
        ("/aʊ/ vs /ɔɹ/", "house", "100.0", "5.0", "horse", "100.0", "5.0"),
        ("/v/ vs /w/", "vine", "50.0", "4.0", "wine", "50.0", "4.0"),
    ]
    assert all((float(row[3]), float(row[6])) == (len(row[1]), len(row[4])) for row in both.rows)
    assert [row[2] for row in face.rows] == ["100.0"] * 2 + ["0.0"] + ["100.0"] * 8
    assert [row[2] for row in transparent.rows] == ["100.0"] * 11
