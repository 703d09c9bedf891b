"""Fuzzes one of our parsers with atheris: `python -m benchmarks.fuzz TARGET SECONDS`.

A finding is an exception other than a PokerError, a result that breaks a rule in `fuzzing.targets`,
or a cost that grows faster than the input. The corpus, and the shortest input for each finding, are
kept in the user's cache folder. A hang, or passing the cap on memory, ends the run.
"""

import argparse
import os
import re
import sys
import time
import traceback
import zipfile
from collections.abc import Callable
from contextlib import suppress
from inspect import getmembers, isfunction
from pathlib import Path
from random import Random

import atheris
from platformdirs import user_cache_path

from agents.errors import PokerError
from benchmarks.fuzzing.edits import edited, stretched

MAX_INPUT_BYTES, MAX_MEGABYTES, MAX_INPUT_SECONDS = 8000, 1500, 20
_STRETCH_SHARE, _STRETCH_BYTES = 0.25, 3000  # of the time, and in the shorter input
_KERNEL = re.compile(rb"import .*(?:kernel|inlined)|numba|@(?:kernel|subkernel|inlined)")


class Run:
    def __init__(self, check: Callable[[bytes], None], folder: Path, seconds: float) -> None:
        self._check, self._folder = check, folder
        self._started, self._seconds, self._stretching = time.process_time(), seconds, 0.0
        self._executions = self._stretched = 0
        self._findings: dict[str, bytes] = {}

    def execute(self, data: bytes) -> None:
        self._executions += 1
        self._seconds_for(data)
        now = time.process_time()
        if data and self._stretching < _STRETCH_SHARE * (now - self._started):
            self._check_growth(data, seed=self._executions)
            self._stretching += time.process_time() - now
        if now > self._started + self._seconds:
            self._finish()

    def _seconds_for(self, data: bytes) -> float:
        started = time.process_time()
        try:
            with suppress(PokerError):
                self._check(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}"
            self._note(f"{type(error).__name__} at {place}", data, str(error))
        return time.process_time() - started

    def _check_growth(self, data: bytes, seed: int) -> None:
        """Four times the input may take eight times as long. The second try rules out a pause."""
        self._stretched += 1
        for length in (_STRETCH_BYTES, _STRETCH_BYTES + 40):  # unlike, so that no cache answers
            short = self._seconds_for(stretched(data, seed, length))
            if short < 0.01:
                return
            if short < 0.25 and self._seconds_for(stretched(data, seed, 4 * length)) < 8 * short:
                return
        self._note("growth", stretched(data, seed, length), f"it takes {short:.3f} s")

    def _note(self, kind: str, data: bytes, detail: str) -> None:
        path = self._folder / kind.replace(" ", "-").replace(":", "-")
        if kind not in self._findings:
            print(f"{kind}: {detail[:200]!a}\n  {path}", flush=True)
        if kind not in self._findings or len(data) < len(self._findings[kind]):
            self._findings[kind] = data
            path.write_bytes(data)

    def _finish(self) -> None:
        counts = f"{self._executions:,} executions, {self._stretched:,} of them stretched"
        print(f"{self._folder.name}: {counts}, {len(self._findings)} findings", flush=True)
        os._exit(bool(self._findings))  # libFuzzer takes any other way out for a crash


def _modules_with_kernels() -> list[str]:
    """numba cannot compile instrumented code."""
    root = Path(__file__).parents[1]
    paths = (path for path in root.glob("agents/**/*.py") if _KERNEL.search(path.read_bytes()))
    return [".".join(path.relative_to(root).with_suffix("").parts) for path in paths]


def main() -> None:
    with atheris.instrument_imports(["agents", "pokerweb"], exclude=_modules_with_kernels()):
        import django

        from benchmarks.fuzzing.seeds import seeds
        from benchmarks.fuzzing.targets import TARGETS

        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("target", choices=TARGETS)
        parser.add_argument("seconds", type=float, help="of CPU time")
        options = parser.parse_args()
        check, sound = TARGETS[options.target], seeds(options.target)
        if options.target == "socket":
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
            django.setup()
        for seed in sound:  # this loads the kernels too, before anything is timed
            check(seed)

    for part in (zipfile, zipfile.ZipFile, zipfile.ZipInfo, zipfile.ZipExtFile):
        for _, function in getmembers(part, isfunction):  # it was imported before atheris was
            atheris.instrument_func(function)

    folder = user_cache_path("pokerweb") / "fuzz" / options.target
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(sound):
        (corpus / f"seed-{number}").write_bytes(seed)
    known = [path.read_bytes() for path in sorted(corpus.iterdir())]

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng = Random(seed)
        if rng.random() < (0.9 if options.target == "zip" else 0.3):
            return atheris.Mutate(data, most)
        return edited(rng.choice(known) if rng.random() < 0.2 else data, known, rng)[:most]

    flags = {
        "max_len": MAX_INPUT_BYTES,
        "rss_limit_mb": MAX_MEGABYTES,
        "timeout": MAX_INPUT_SECONDS,
        "mutate_depth": 3,
        "artifact_prefix": f"{folder}/",
        "verbosity": 0,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(arguments, Run(check, folder, options.seconds).execute, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
