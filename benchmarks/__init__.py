"""Measurements: run each as `python -m benchmarks.NAME DATA_FOLDER`."""
