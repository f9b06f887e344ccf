import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from glasshead.animated_speech import AnimatedSpeech
from glasshead.head import Control
from glasshead.text import pronounce
from glasshead.voice import speak, synthesize_silent_speech
from glasshead_app.windows.explore import ExplorePage, Timeline
from glasshead_app.windows.explore.chart_phones import ACCENTS, get_chart_phones, synthesize_phone_example
from glasshead_app.windows.explore.pair_alignment import align_times

TIMEOUT_MS = 60_000
LEFT = Qt.MouseButton.LeftButton


def animate_silently(text):
    return AnimatedSpeech.from_speech(synthesize_silent_speech(pronounce(text)))


def get_point(timeline, time, on_phones=False):
    return QPoint(round(timeline.time_to_x(time)), timeline.height() - 10 if on_phones else 20)


@pytest.fixture
def timeline(qtbot):
    timeline, word = Timeline(), animate_silently("think")
    qtbot.addWidget(timeline)
    timeline.resize(600, timeline.height())
    timeline.show_speech(word.speech.sound, word.speech.phones, word.animation.peaks)
    timeline.show()
    timeline.word = word
    return timeline


@pytest.mark.parametrize("accent", ACCENTS)
def test_the_chart_has_wangs_45_phones_and_each_is_in_its_word(accent):
    assert len({(sound.row, sound.column) for sound in get_chart_phones(accent)}) == 45
    for sound in get_chart_phones(accent):
        word = pronounce(sound.word, accent)
        timed_phones = synthesize_phone_example(sound, synthesize_silent_speech(word)).phones
        assert tuple(timed.phone for timed in timed_phones) == sound.phones + word.phones
        assert timed_phones[len(sound.phones)].start > timed_phones[len(sound.phones) - 1].end + 0.4


@pytest.mark.parametrize(("ipa", "is_voiced"), [("s", False), ("z", True)])
def test_an_isolated_sibilant_is_stretched_and_keeps_its_voicing(ipa, is_voiced):
    sound = next(sound for sound in get_chart_phones("en-US") if sound.ipa == ipa)
    speech = synthesize_phone_example(sound, speak(sound.word))
    isolated = speech.sound.crop(speech.phones[0].start + 0.08, speech.phones[0].end - 0.08)
    power, frequencies = (
        np.abs(np.fft.rfft(isolated.samples)) ** 2,
        np.fft.rfftfreq(len(isolated.samples), 1 / isolated.rate),
    )
    assert isolated.duration > 0.1
    assert power[frequencies > 3500].sum() > 0.25 * power.sum()
    assert (power[frequencies < 500].sum() > 0.1 * power.sum()) == is_voiced


def test_dragging_the_waveform_scrubs(qtbot, timeline):
    times = []
    timeline.scrubbed.connect(times.append)
    qtbot.mousePress(timeline, LEFT, pos=get_point(timeline, 0.3))
    qtbot.mouseMove(timeline, get_point(timeline, 0.6))
    qtbot.mouseRelease(timeline, LEFT, pos=get_point(timeline, 0.6))
    assert (times[0], times[-1]) == pytest.approx((0.3, 0.6), abs=0.003)


def test_keys_step_by_phone_and_by_10_ms(qtbot, timeline):
    peaks, visited = list(timeline.word.animation.peaks), []
    for key in [Qt.Key.Key_Right] * 6 + [Qt.Key.Key_Left] * 2:
        qtbot.keyClick(timeline, key)
        visited.append(timeline.time)
    assert visited == [*peaks, timeline.word.duration, timeline.word.duration, peaks[3], peaks[2]]
    qtbot.keyClick(timeline, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert timeline.time == pytest.approx(peaks[2] - 0.01)


def test_dragging_across_phones_selects_them_and_a_click_deselects(qtbot, timeline):
    phones = timeline.word.speech.phones
    qtbot.mousePress(timeline, LEFT, pos=get_point(timeline, phones[2].middle, True))
    qtbot.mouseMove(timeline, get_point(timeline, phones[1].middle, True))
    qtbot.mouseRelease(timeline, LEFT, pos=get_point(timeline, phones[1].middle, True))
    assert timeline.selection == (phones[1].start, phones[2].end)
    qtbot.mouseClick(timeline, LEFT, pos=get_point(timeline, phones[3].middle, True))
    assert (timeline.selection, timeline.current_phone_index) == (None, 3)


def test_a_long_sentence_scrolls_to_follow_the_playhead(timeline):
    sentence = animate_silently("she sells sea shells " * 8)
    timeline.show_speech(sentence.speech.sound, sentence.speech.phones, sentence.animation.peaks)
    assert timeline.time_to_x(sentence.duration) > 3 * timeline.width()
    timeline.set_time(sentence.duration * 0.8)
    assert 0 < timeline.time_to_x(timeline.time) < timeline.width()
    assert not timeline.grab().isNull()


@pytest.mark.parametrize(
    ("first", "second"), [("house", "horse"), ("heat", "eat"), ("a", "a"), ("cat", "elephant")]
)
def test_a_pair_of_any_lengths_is_aligned_monotonically(first, second):
    first, second = animate_silently(first), animate_silently(second)
    times = align_times(first, second)
    assert (np.diff(times) >= 0).all()
    assert np.interp(first.animation.peaks[-1], *times) == pytest.approx(second.animation.peaks[-1])


def test_the_page_shows_an_aligned_pair_loops_and_plays_the_chart(qtbot):
    page = ExplorePage()
    qtbot.addWidget(page)
    page.view_box.setCurrentIndex(page.view_box.findData("section"))
    page.show()
    page.show_words("map", "nap")
    (left, right), transport = page.panes, page.transport
    qtbot.waitUntil(lambda: left.speech is not None and not transport.is_playing, timeout=TIMEOUT_MS)
    assert (left.timeline.current_phone_index, right.timeline.current_phone_index) == (0, 0), (
        "playback must end at the differing phone"
    )
    assert left.head.pose[Control.LIP_GAP] < 0.5 < right.head.pose[Control.LIP_GAP]
    assert "/m/" in page.description.text() and "/n/" in page.description.text()

    qtbot.keyClick(right.timeline, Qt.Key.Key_Right)
    assert left.timeline.time == pytest.approx(left.speech.animation.peaks[1])
    qtbot.keyClick(right.timeline, Qt.Key.Key_Return)
    page.loop_button.setChecked(True)
    for _ in range(2):
        qtbot.waitSignal(transport.player.finished, timeout=TIMEOUT_MS).wait()
    assert transport.is_playing and right.timeline.current_phone_index in (1, 2)
    page.loop_button.setChecked(False)
    qtbot.keyClick(page, Qt.Key.Key_Space)
    assert not transport.is_playing

    page.chart.cells["fay"].click()
    qtbot.waitUntil(right.isHidden, timeout=TIMEOUT_MS)
    assert [timed.phone.ipa for timed in left.speech.speech.phones] == ["f", "f", "eɪ"]
    page.show_words("/§/")
    qtbot.waitUntil(lambda: "§" in page.status_bar.text(), timeout=TIMEOUT_MS)
