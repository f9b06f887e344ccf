from glasshead import judge, pronounce, speak


def test_judge_and_speak_accept_strings():
    sound = speak("think", against="sink").sound
    expected = judge(sound, pronounce("think"), pronounce("sink"))
    actual = judge(sound, "think", "sink")
    assert (actual.verdict, actual.closer_to) == (expected.verdict, "text")
