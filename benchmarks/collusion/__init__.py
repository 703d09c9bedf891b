"""The collusion screen's figures. `python -m benchmarks.collusion --help` lists them."""
