"""Measurements of greenroom. `python -m benchmarks --help` says how to run them."""
