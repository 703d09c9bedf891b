"""What benchmarks/fuzz.py runs. None of it needs atheris, so tests can replay a finding."""
