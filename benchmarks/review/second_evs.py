"""What the EVs against modelled opponents cost, and whether they keep within what is possible."""

import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from agents.bots.catalogue import preset_bot
from agents.modelling.dossier import Dossier
from agents.modelling.situations import family_of
from agents.review.decisions import review_decision
from agents.review.opponents import as_it_plays, as_learned
from benchmarks.review.grading import faults_of, odd_tables


def second_evs(folder: Path) -> None:
    """In CPU seconds beyond the quick pass, for each hand's seat that acts last."""
    seconds, faults = defaultdict[str, list[float]](list), Counter[str]()
    for hand, _ in odd_tables(40):
        style = as_it_plays(preset_bot("loose-aggressive"))
        assert style
        models = {"a style": style, "people": as_learned(Dossier(family_of(hand.setup)))}
        for view, action in hand.choices(hand.choices()[-1][0].seat):
            review_decision(view, action)
            live = view.betting.live_seats
            where = ("multiway" if len(live) > 2 else "heads-up") if view.board else "preflop"
            for name, model in models.items():
                started = time.process_time()
                found = review_decision(view, action, opponents=dict.fromkeys(live, model))
                seconds[f"{where}, against {name}"].append(time.process_time() - started)
                assert found.modelled
                evs = zip(found.options, found.modelled.evs_bb, strict=True)
                options = tuple(replace(option, ev_bb=ev, chance=0) for option, ev in evs)
                faults.update(faults_of(replace(found, options=options, played="")))
    for name, times in sorted(seconds.items()):
        print(
            f"{name}, median and p95 of {len(times)}: {np.percentile(times, (50, 95)).round(2)} s"
        )
    print(f"Contradictions: {dict(faults) or 'none'}", flush=True)
