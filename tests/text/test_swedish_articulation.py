from glasshead.head.allophones import select_allophones
from glasshead.head.target_poses import Allophone
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech


def test_swedish_t_is_dental_and_long_after_a_short_vowel():
    long_vowel, short_vowel = (
        synthesize_silent_speech(pronounce(text, "sv-SE")).phones for text in ("mat", "matt")
    )
    assert short_vowel[2].end - short_vowel[2].start > 1.3 * (long_vowel[2].end - long_vowel[2].start)
    assert Allophone.DENTALIZED in select_allophones(short_vowel, 2, "sv-SE")
    assert Allophone.DENTALIZED not in select_allophones(short_vowel, 2, "en-US")
