"""How often the steps that guess are right, as measured by the benchmarks of the same names."""

ACCURACY: dict[str, str] = {}
