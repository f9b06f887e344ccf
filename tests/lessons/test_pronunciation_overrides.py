from glasshead.lessons.pronunciation_overrides import pronounce_with_overrides
from glasshead.phones import to_ipa


def test_a_variant_with_another_word_count_is_accepted_for_the_whole_text():
    (word,) = pronounce_with_overrides("ice cream", "en-US", variants=("aɪskɹɪm",)).words
    assert (to_ipa(word.phones), [to_ipa(variant) for variant in word.variants]) == ("aɪskɹiːm", ["aɪskɹɪm"])
