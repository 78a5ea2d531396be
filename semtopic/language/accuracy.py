"""How often the steps that guess are right, as measured by the benchmarks of the same names."""

ACCURACY = {
    "pronouns": "**How often it is right.** In news, 87% of *he* and *she*, and about 70% of the "
    "*it* and *they* that it replaces (190 model-labelled pronouns). On GAP, a test of hard cases "
    "with two rival names, F1 is 68.",
    "synonyms": "**How often it is right.** It rests on each word's sense, which is right for 76% "
    "of nouns, so it links only words whose meaning is clear. You can reject any link.",
    "senses": "**How often it is right.** 68% of words and 76% of nouns get exactly the right "
    "WordNet sense; always taking the first sense gives 60% and 67% (1,980 words of Senseval-2 "
    "and SemEval-2007). Only clear differences become separate terms.",
}
