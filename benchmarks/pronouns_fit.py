"""Print `hobbs.weights.WEIGHTS`, fitted on the development parts of the pronoun benchmark.

python -m benchmarks.pronouns_fit DATA_FOLDER
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from benchmarks import pronouns
from benchmarks.choices import fit_weights
from semtopic.language.columns import Parse, bounds_of

# GAP has far more cases, but only such as have two names and no earlier pronoun between them.
_NEWS_WEIGHT = 3
_ROUNDS = 3  # what earlier pronouns were taken for changes the cues of later ones


def refit(
    parse: Parse,
    cases: Sequence[pronouns.GapCase | pronouns.NewsCase],
    weights: Mapping[str, float],
) -> dict[str, float]:
    """Better weights, from the candidates that these ones lead to."""
    choices = []
    for case, found in zip(cases, pronouns.resolutions(parse, cases, weights), strict=True):
        right = [case.is_right(parse, candidate.antecedent) for candidate in found.candidates]
        if any(right):
            times = _NEWS_WEIGHT if isinstance(case, pronouns.NewsCase) else 1
            choices += [(found.candidates, right)] * times
    columns = DictVectorizer()
    evidence = columns.fit_transform(
        dict.fromkeys(candidate.cues, 1) for candidates, _ in choices for candidate in candidates
    )
    rights = [right for _, right in choices]
    fitted = fit_weights(
        evidence, np.concatenate(rights), bounds_of([*map(len, rights)]), penalty=3
    )
    return dict(zip(columns.feature_names_, fitted.round(1).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    folder = parser.parse_args().data_folder
    cases = [*pronouns.gap_cases(folder, "development"), *pronouns.news_cases("development")]
    parse, weights = pronouns.parsed(cases), pronouns.FIRST_THAT_AGREES
    for _ in range(_ROUNDS):
        weights = refit(parse, cases, weights)
    print("WEIGHTS =", dict(sorted(weights.items(), key=lambda item: -item[1])))


if __name__ == "__main__":
    main()
