import csv

import numpy as np
import pytest

from glasshead.analysis import build_learner_report, read_ultrasound_study
from glasshead.analysis.contours import read_contours
from glasshead.errors import GlassheadError
from glasshead.reports import write_html
from glasshead_app.main import main

FORWARD = np.linspace(0, 60, 100)
NEUTRAL = np.column_stack([FORWARD, 20 - (FORWARD - 30) ** 2 / 180])
RIDGE, BACK = np.array([65.0, 27.0]), 15.0
PALATE = np.array([(BACK, 31), (40, 35), RIDGE])
TIP_RANGE = RIDGE[1] - NEUTRAL[-1, 1]


def create_contour(tip=0.0, dorsum_index=None):
    """Return the neutral contour with tip index `tip`, or with a local peak at `dorsum_index`."""
    rise = tip * TIP_RANGE * np.clip((FORWARD - 45) / 15, 0, 1) ** 2
    if dorsum_index:
        rise += 2 * np.exp(-(((FORWARD - (RIDGE[0] - dorsum_index * (RIDGE[0] - BACK))) / 4) ** 2))
    return np.column_stack([FORWARD, NEUTRAL[:, 1] + rise])


def write_con(path, frames, signs=(1, -1)):
    """As EdgeTrak does: a row a point, two columns a frame, and y counted downwards."""
    np.savetxt(path, np.hstack([200 + 3 * frame * signs for frame in frames]), "%.4f", "\t")


def write_study(directory, attempts, signs=(1, -1), side=""):
    """Each file also holds the opposite of its contour, so that the mean of them all is the neutral tongue."""
    write_con(directory / "palate.con", [PALATE], signs)
    lines = ["learner,word,sound,accepted,file,frame,palate,tip"]
    for index, (learner, word, sound, accepted, contour) in enumerate(attempts):
        write_con(directory / f"{index}.con", [2 * NEUTRAL - contour, contour], signs)
        lines.append(f"{learner},{word},{sound},{accepted},{index}.con,2,palate.con,{side}")
    (directory / "sheet.csv").write_text("\n".join(lines), "utf-8")
    return directory / "sheet.csv"


@pytest.mark.parametrize(("signs", "side"), [((1, -1), ""), ((1, 1), "right"), ((-1, -1), "Left")])
def test_planted_indices_are_recovered_whichever_way_the_image_lies(tmp_path, signs, side):
    tips, dorsums = [-0.3, 0.5, 1.0], [0.6, 0.8, 1.0]
    attempts = [("A", "rik", "r", "no", create_contour(tip)) for tip in tips]
    attempts += [("A", "sjuk", "ɧ", "yes", create_contour(dorsum_index=position)) for position in dorsums]
    study = read_ultrasound_study(write_study(tmp_path, attempts, signs, side))
    assert [study.compute_index(a, "tip") for a in study.filter_attempts("tip")] == pytest.approx(
        tips, abs=1e-3
    )
    assert [study.compute_index(a, "dorsum") for a in study.filter_attempts("dorsum")] == pytest.approx(
        dorsums, abs=0.02
    )
    assert [(a.attempt, a.accepted) for a in study.attempts[2:4]] == [(3, False), (1, True)]


def test_an_image_that_faces_left_is_not_silently_misread(tmp_path):
    with pytest.raises(GlassheadError, match="line 2: the tongue tip seems to be on the left"):
        read_ultrasound_study(write_study(tmp_path, [("A", "rik", "r", "", create_contour(1))], (-1, -1)))


@pytest.fixture
def sheet(tmp_path):
    tips = {"A": [-0.2, 0.9], "B": [0.0, 0.4], "C": [0.5]}
    attempts = [
        (learner, "rik", "r", "yes" if tip > 0.8 else "no", create_contour(tip))
        for learner in tips
        for tip in tips[learner]
    ]
    return write_study(tmp_path, attempts)


def test_the_group_mean_needs_more_than_two_learners(sheet):
    assert read_ultrasound_study(sheet).compute_group_means("tip") == {
        ("rik", 1): pytest.approx(0.1, abs=1e-3)
    }


def test_the_plot_circles_the_accepted_attempts(sheet, tmp_path):
    from matplotlib.figure import Figure

    from glasshead.reports.plotting import PlotPalette

    report = build_learner_report(read_ultrasound_study(sheet))
    figure = Figure()
    report.sections[0].plots[0].draw(figure, PlotPalette("k", "k", "k", "w", ("b",)))
    circled = np.concatenate([circles.get_offsets() for circles in figure.axes[0].collections])
    assert circled.tolist() == [[1, pytest.approx(0.9, abs=1e-3)]]
    write_html(report, tmp_path / "report.html")
    assert "Measured on ultrasound" in (tmp_path / "report.html").read_text("utf-8")


def test_the_command_writes_each_attempts_indices(sheet, tmp_path):
    assert main(["study", "ultrasound", str(sheet), "--csv", str(tmp_path / "out.csv")]) == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = [
            (r["learner"], r["attempt"], float(r["tip_index"]), r["source"]) for r in csv.DictReader(file)
        ]
    assert rows[1] == ("A", "2", pytest.approx(0.9, abs=1e-3), "ultrasound")


@pytest.mark.parametrize(
    ("clean", "wrong", "cause"),
    [
        ("1.con,2", "1.con,9", "line 3: 1.con has no contour in frame 9"),
        ("1.con,2", "1.con,", "line 3: 1.con has 2 frames"),
        ("1.con", "lost.con", "line 3: .*lost.con does not exist"),
        ("yes", "maybe", "line 3: “accepted” must be yes, no or empty"),
        ("4.con,2,palate.con", "4.con,2,", "line 6: none of the rows of “C” names a palate"),
        ("1.con,2,palate.con", "1.con,2,0.con", "line 3: the palate differs"),
    ],
)
def test_an_error_in_the_sheet_names_its_line(sheet, clean, wrong, cause):
    sheet.write_text(sheet.read_text("utf-8").replace(clean, wrong), "utf-8")
    with pytest.raises(GlassheadError, match=cause):
        read_ultrasound_study(sheet)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.con", "1.5 2 5 6 -1 -1\r\n3 4 7 8 -1 -1\r\n"),
        ("a.con", "1,5\t2\t5\t6\t\n\n3\t4\t7\t8\t\n"),
        ("a.csv", "x1,y1,x2,y2\n1.5,2,5,6\n3,4,7,8\n"),
        ("a.csv", "point,Y2,x1,x2,y1\n1,6,1.5,5,2\n2,8,3,7,4\n"),
        ("a.csv", "1,5;2;5;6\n3;4;7;8\n"),
        ("a.csv", "Tongue\nY (mm);X (mm);Frame\n2;1,5;1\n4;3;1\n6;5;2\nNA;NA;2\n8;7;2\n"),
    ],
)
def test_contours_as_people_save_them_are_the_same(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    frames = {number: points.tolist() for number, points in read_contours(tmp_path / name).items()}
    assert frames == {1: [[1.5, 2], [3, 4]], 2: [[5, 6], [7, 8]]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n4 5 6", "3 columns"),
        ("1 2 3 4\n5 6", "line 2"),
        ("1 2\n3 x", "line 2: “x”"),
        ("words", "no contour"),
    ],
)
def test_a_corrupt_contour_file_is_rejected(tmp_path, text, cause):
    (tmp_path / "a.con").write_text(text)
    with pytest.raises(GlassheadError, match=cause):
        read_contours(tmp_path / "a.con")
