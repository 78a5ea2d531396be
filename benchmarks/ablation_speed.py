"""The default ablation of a parsed corpus, in units of one tomotopy fit.

python -m benchmarks.ablation_speed DATA_FOLDER [--corpus bbc] [-k 20]
"""
