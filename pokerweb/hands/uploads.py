"""Turning uploaded PHH files into stored hands, a batch at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from agents.errors import PokerError
from agents.histories.phh_reader import Section, read_section, sections
from agents.histories.results import Failed, Skipped
from agents.histories.text import decode
from agents.rules.hand import Hand
from pokerweb.accounts.models import User
from pokerweb.hands.models import StoredHand, UploadBatch
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step
from pokerweb.jobs.tasks import start_job

MAX_UPLOAD_HANDS = 100_000
_BATCH_HANDS = 250
_PROBLEMS_LISTED = 100


def start_upload(owner: User, files: Iterable["UploadedFile[bytes]"], player: str) -> Job:
    problems: list[str] = []
    found = list(islice(_split(files, problems), MAX_UPLOAD_HANDS + 1))
    if len(found) > MAX_UPLOAD_HANDS:
        raise PokerError(f"one upload may hold at most {MAX_UPLOAD_HANDS:,} hands")
    if not found:
        raise PokerError(problems[0] if problems else "choose a PHH file")
    present = Counter(name for _, *section in found for name in Section(*section).peek_players())
    regulars = dict(present.most_common(50))
    with transaction.atomic():
        job = start_job(owner, "upload", player=player.strip(), total=len(found), regulars=regulars)
        job.result = {"left_out": len(problems), "problems": problems[:_PROBLEMS_LISTED]}
        job.save(update_fields=["result"])
        UploadBatch.objects.bulk_create(
            UploadBatch(job=job, sections=found[start : start + _BATCH_HANDS])
            for start in range(0, len(found), _BATCH_HANDS)
        )
    return job


def _split(files: Iterable["UploadedFile[bytes]"], problems: list[str]) -> Iterator[list[Any]]:
    for file in files:
        try:
            for section in sections(decode(file.read())):
                yield [file.name, section.label, section.line, section.lines]
        except PokerError as error:
            problems.append(f"{file.name}: {error}")


def store_next_batch(job: Job) -> Step:
    batch = UploadBatch.objects.filter(job=job).order_by("id").first()
    if batch is None:
        return Step(1, job.result)
    hands, problems = _read(batch, job.arguments["player"])
    known = Counter(job.result.get("known", {}))
    known.update(hand.players[seat].name for hand in hands for seat in _known_seats(hand))
    fields = {"owner": job.owner, "source": StoredHand.Source.UPLOADED}
    rows = [StoredHand.of(h, _hero(h, job.arguments, known), **fields) for h in hands]
    fresh = {row.digest: row for row in rows}
    for digest in StoredHand.objects.filter(owner=job.owner, digest__in=fresh).values_list(
        "digest"
    ):
        del fresh[digest[0]]

    def save() -> None:
        StoredHand.objects.bulk_create(fresh.values(), ignore_conflicts=True)
        batch.delete()

    counts = {"read": len(batch.sections), "stored": len(fresh), "left_out": len(problems)}
    counts["repeated"] = len(rows) - len(fresh)
    result: dict[str, Any] = {key: job.result.get(key, 0) + more for key, more in counts.items()}
    result["problems"] = (job.result["problems"] + problems)[:_PROBLEMS_LISTED]
    result["known"] = dict(known.most_common(50))
    return Step(result["read"] / job.arguments["total"], result, save)


def _read(batch: UploadBatch, player: str) -> tuple[list[Hand], list[str]]:
    hands, problems = [], []
    for name, *section in batch.sections:
        entry = read_section(Section(*section))
        if isinstance(entry, Failed):
            problems.append(f"{name}, line {entry.line}: {entry.error}")
        elif isinstance(entry, Skipped):
            problems.append(f"{name}, hand {entry.number}: {entry.reason}")
        elif player and entry.seat_of(player) is None:
            problems.append(f"{name}, hand {entry.number}: {player} is not in this hand")
        else:
            hands.append(entry)
    return hands, problems


def _known_seats(hand: Hand) -> list[int]:
    return [seat for seat, hole in enumerate(hand.holes) if len(hole) == 2]


def _hero(hand: Hand, arguments: dict[str, Any], known: Counter[str]) -> int:
    """The player named, or else whoever is in most hands, and then has known cards most often."""
    if arguments["player"] and (named := hand.seat_of(arguments["player"])) is not None:
        return named
    claims = [(arguments["regulars"].get(each.name, 0), known[each.name]) for each in hand.players]
    return max(_known_seats(hand) or [0], key=claims.__getitem__)
