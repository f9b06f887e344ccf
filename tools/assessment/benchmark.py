"""Print the assessment's figures on speakers it was not trained on: python tools/assessment/benchmark.py [PART ...]

With no part it runs all of them. Model outputs are cached in GLASSHEAD_EAR_WORK.
"""

import sys

import benchmark_events
import benchmark_learners
import benchmark_native
import benchmark_swedish
from output_cache import use_output_cache

PARTS = {
    "accented": benchmark_learners.measure_accented_words,
    "learners": benchmark_learners.measure_learner_sentences,
    "rhymes": benchmark_learners.measure_rhyme_test,
    "stress": benchmark_native.measure_stress,
    "pairs": benchmark_native.measure_pairs,
    "boundaries": benchmark_native.measure_boundaries,
    "robustness": benchmark_native.measure_robustness,
    "events": benchmark_events.measure_events,
    "swedish": benchmark_swedish.measure_swedish,
    "foreign": benchmark_swedish.measure_foreign_phones,
}


def main() -> None:
    print("| Measure | Result |\n|---|---|")
    for name in sys.argv[1:] or [*PARTS, "speed"]:
        if name == "speed":
            rows = list(benchmark_native.measure_speed())
        else:
            with use_output_cache():
                rows = list(PARTS[name]())
        print(*(f"| {measure} | {result} |" for measure, result in rows), sep="\n", flush=True)


if __name__ == "__main__":
    main()
