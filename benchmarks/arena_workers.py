"""One match through Redis, on one worker process and then on two."""

import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.hosted_site import HostedSite
from benchmarks.live_site import Player

SECONDS_ALONE = 30
TRIAL_HANDS = 10_000
MATCH = {"game": "nolimit2", "style_1": "rule-based", "style_2": "loose-aggressive", "seed": 1}


def timed_match(site: HostedSite, admin: Player, hands: int) -> tuple[float, dict[str, Any]]:
    started = time.perf_counter()
    admin.post("/arena/new/match/", MATCH | {"hands": hands})
    report = site.latest_report()
    return time.perf_counter() - started, report


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, HostedSite(Path(folder), 1, 0, 0) as site:
        admin = site.first_admin()
        site.add_worker("long")
        timed_match(site, admin, 100)
        hands = round(TRIAL_HANDS * SECONDS_ALONE / timed_match(site, admin, TRIAL_HANDS)[0])
        alone, first = timed_match(site, admin, hands)
        print(f"One worker: {hands:,} hands in {alone:.1f} s")
        site.add_worker("long")
        timed_match(site, admin, TRIAL_HANDS)
        together, second = timed_match(site, admin, hands)
        print(f"Two workers: {together:.1f} s, {alone / together:.2f} times as fast")
        print(f"The results are {'the same' if first == second else 'DIFFERENT'}")


if __name__ == "__main__":
    main()
