import argparse
from pathlib import Path

from benchmarks.collusion import no_limit, paper

PARTS = {
    "paper": paper.experiment,
    "planted": no_limit.planted,
    "honest": no_limit.honest,
    "others": no_limit.others,
}

parser = argparse.ArgumentParser(description="Measure the collusion screen.")
parser.add_argument("folder", type=Path, help="for deals, strategies and finished tables")
parser.add_argument("parts", nargs="+", choices=PARTS)
parser.add_argument("--seed", type=int, default=1000, help="the screen was tuned below 1000")
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
for part in options.parts:
    PARTS[part](options.folder, options.seed)
