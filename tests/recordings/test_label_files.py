import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, TimedPhone, get_language
from glasshead.recordings import Labels, read_labels, write_textgrid
from glasshead.recordings.tiers import Interval, Tier

SHORT = """File type = "ooTextFile"
Object class = "TextGrid"
0 1 <exists> 2
"IntervalTier" "words" 0 1 1 ! 7 is a comment
0 1 "she"
"IntervalTier" "Ann - phones" 0 1 3
0 1e-1 "sil"
0.1 0.4 "ʃ"
0.4 1 "ˈi:"
"""


def write_and_read_labels(directory, name, text, encoding="utf-8"):
    (directory / name).write_text(text, encoding=encoding)
    return read_labels(directory / name)


def format_phones(labels):
    return [(item.phone.ipa, item.start, item.end) for item in labels.phones]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_short_textgrid(tmp_path, encoding):
    labels = write_and_read_labels(tmp_path, "a.TextGrid", SHORT, encoding)
    assert (
        format_phones(labels) == [("ʃ", 0.1, 0.4), ("iː", 0.4, 1)]
        and labels.text == "she"
        and labels.phones[1].stress == 1
    )


@pytest.mark.parametrize(
    "text",
    [
        "0 0.1 sil\n0.1 0.4 SH\n0.4 1 IY1\n",
        "0,0\t0,1\tpau\r\n\r\n0,1\t0,4\tsh\r\n0,4\t1,0\tii\r\n",
        "0 1000000 x^x-sil+sh=iy\n1000000 2000000 x^sil-sh+iy=x[2]\n"
        "2000000 4000000 x^sil-sh+iy=x[3]\n4000000 10000000 sh-iy+sil\n",
        "signal a\nnfields 1\n#\n 0.1 125 H#\n 0.4 125 S\n 1.0 125 i:\n",
    ],
    ids=["ARPAbet", "MOCHA", "HTS", "xlabel"],
)
def test_lab_dialects_agree(tmp_path, text):
    assert format_phones(write_and_read_labels(tmp_path, "a.lab", text)) == [("ʃ", 0.1, 0.4), ("iː", 0.4, 1)]


def test_timit_closure_and_burst_are_one_stop_and_strangers_are_named(tmp_path):
    labels = write_and_read_labels(tmp_path, "a.lab", "0 0.1 kcl\n0.1 0.2 k\n0.2 0.3 ae\n0.3 0.4 zz9\n")
    assert format_phones(labels) == [("k", 0, 0.2), ("æ", 0.2, 0.3)] and "“zz9”" in labels.warnings[0]


def test_an_untimed_lab_is_a_transcript(tmp_path):
    labels = write_and_read_labels(tmp_path, "a.lab", "She sells\nsea shells\n")
    assert labels.text == "She sells sea shells" and not labels.phones


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.TextGrid", SHORT[:-12], "truncated"),
        ("a.TextGrid", SHORT.replace("0 1 3", "0 1 999999999999"), "truncated"),
        ("a.TextGrid", SHORT.replace("0.1 0.4", "0.5 0.4"), "ends before it starts"),
        ("a.TextGrid", "ooBinaryFile", "binary"),
        ("a.lab", "0 100 s\n100 300 iy\n", "neither seconds"),
        ("a.lab", "0 0.1 s\n0.1 iy\n", "line 2"),
    ],
    ids=range(6),
)
def test_bad_labels_are_refused_with_the_cause(tmp_path, name, text, cause):
    with pytest.raises(GlassheadError, match=cause):
        write_and_read_labels(tmp_path, name, text)


@given(st.lists(st.sampled_from(get_language("en-US").phones), min_size=1, max_size=12))
def test_written_phones_read_back(tmp_path_factory, symbols):
    phones = tuple(TimedPhone(PHONES[ipa], index / 4, index / 4 + 0.125) for index, ipa in enumerate(symbols))
    path = tmp_path_factory.mktemp("grid") / "a.TextGrid"
    write_textgrid(path, phones)
    assert read_labels(path).phones == phones


@given(st.text('ab"= 1!\nə', min_size=1).map(str.strip).filter(bool))
def test_any_label_text_survives(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("grid") / "a.TextGrid"
    write_textgrid(path, Labels((Tier("notes", (Interval(0, 1, text),)),)))
    assert read_labels(path).tiers[0].intervals == (Interval(0, 1, text),)
