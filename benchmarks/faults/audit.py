"""What the database holds, against what the players were told."""

import json
from collections import Counter
from uuid import UUID

from agents.rules.hand import Hand
from benchmarks.faults.work import IMPORT_HANDS, Work
from benchmarks.live_site import Server
from benchmarks.patron import Patron, moves_in
from pokerweb.hands.scenes import action_log


def audit_tables(site: Server, patrons: list[Patron]) -> Counter[str]:
    """Anything in capitals is a fault."""
    found = Counter[str]()
    for patron in patrons:
        table = UUID(patron.path.split("/")[-2]).hex
        ((owner, state),) = site.query(
            f"select owner_id, state from tables_table where id='{table}'"
        )
        rows = site.query(f"select record, seat from hands_storedhand where owner_id = {owner}")
        hands = [(Hand.from_json(json.loads(record)), seat) for record, seat in rows]
        stored, own = {}, set()
        for hand, seat in hands:
            for decision, move in moves_in(action_log(hand.betting, hand.board)).items():
                stored[int(hand.number), decision] = move
                own |= {(int(hand.number), decision)} if move[0] == seat else set()
        chairs, last = json.loads(state)["chairs"], patron.snapshot
        numbers = sorted(int(hand.number) for hand, _ in hands)
        found["hands"] += len(hands)
        found["actions seen"] += len(patron.seen)
        found["players' own actions"] += len(own)
        found["LOST ACTIONS"] += len(patron.seen.items() - stored.items()) + patron.contradictions
        found["DOUBLED ACTIONS"] += len(own - patron.sent)
        found["TABLES WITH A HAND LOST OR DOUBLED"] += numbers != [
            *range(1, last["hand_number"] + 1)
        ]
        found["CHIPS ASTRAY"] += abs(sum(chair["stack"] - chair["bought"] for chair in chairs))
        found["CHIPS ASTRAY"] += abs(sum(hand.net[seat] for hand, seat in hands) - last["profit"])
    return found


def audit_jobs(site: Server, work: Work) -> Counter[str]:
    found = Counter[str]()
    for kind, state, error in site.query("select kind, state, error from jobs_job"):
        is_accounted_for = state == "done" or (state == "failed" and error)
        found[f"{kind} jobs {state} {error}".strip() if is_accounted_for else "JOBS ADRIFT"] += 1
    job = "(select state from jobs_job where id = job_id)"
    held = "(select count(*) from hands_storedhand where batch = imports_import.id)"
    rows = site.query(f"select id, {job}, stored, {held} from imports_import")
    imports = {number: rest for number, *rest in rows}
    for state, counted, there in (imports.get(number, [None, 0, 1]) for number in work.imports):
        found["WRONG IMPORTS"] += counted != there or (state == "done" and there != IMPORT_HANDS)
    pieces = "(select count(*) from solver_piece where solve_id = solver_solve.id)"
    rows = site.query(f"select id, {job}, {pieces} from solver_solve")
    found["WRONG SOLVES"] += len(set(work.solves) - {number for number, _, _ in rows})
    sizes = Counter(count for _, state, count in rows if state == "done")
    found["WRONG SOLVES"] += sizes.total() - max(
        (n for size, n in sizes.items() if size), default=0
    )
    return found
