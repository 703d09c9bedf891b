"""Cards, holdings, the evaluator and ranges."""
