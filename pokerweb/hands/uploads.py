"""Turning uploaded PHH files into stored hands, a batch at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from agents.errors import PokerError
from agents.histories.phh_reader import read_section
from agents.histories.phh_sections import Section, sections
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
    named = player.strip()
    with transaction.atomic():
        arguments = {"hero": named or _likeliest_hero(found), "is_named": bool(named)}
        job = start_job(owner, "upload", total=len(found), **arguments)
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


def _likeliest_hero(found: list[list[Any]]) -> str:
    """Whoever's cards are given most often, and then whoever is in most hands."""
    present: Counter[str] = Counter()
    known: Counter[str] = Counter()
    for _, *section in found:
        players = Section(*section).peek_players()
        present.update(players.keys())
        known.update(name for name, has_cards in players.items() if has_cards)
    return max(present, key=lambda name: (known[name], present[name]), default="")


def store_next_batch(job: Job) -> Step:
    batch = UploadBatch.objects.filter(job=job).order_by("id").first()
    if batch is None:
        return Step(1, job.result)
    hero, is_named = job.arguments["hero"], job.arguments["is_named"]
    hands, problems = _read(batch, hero if is_named else None)
    rows = {row.digest: row for row in (_row(hand, hero, job.owner) for hand in hands)}
    already = list(StoredHand.objects.filter(owner=job.owner, digest__in=rows))

    def save() -> None:
        StoredHand.objects.bulk_create(rows.values(), ignore_conflicts=True)
        for old in already if is_named else []:
            seat = rows[old.digest].seat
            if old.source == StoredHand.Source.UPLOADED and old.hero_seat != seat:
                old.hero_seat = seat
                old.view_as(seat)
        batch.delete()

    stored = len(rows) - len(already)
    counts = {"read": len(batch.sections), "stored": stored, "repeated": len(hands) - stored}
    counts["left_out"] = len(problems)
    result: dict[str, Any] = {key: job.result.get(key, 0) + more for key, more in counts.items()}
    result["problems"] = (job.result["problems"] + problems)[:_PROBLEMS_LISTED]
    return Step(result["read"] / job.arguments["total"], result, save)


def _read(batch: UploadBatch, required_player: str | None) -> tuple[list[Hand], list[str]]:
    hands, problems = [], []
    for name, *section in batch.sections:
        entry = read_section(Section(*section))
        if isinstance(entry, Failed):
            problems.append(f"{name}, line {entry.line}: {entry.error}")
        elif isinstance(entry, Skipped):
            problems.append(f"{name}, hand {entry.number}: {entry.reason}")
        elif required_player and entry.seat_of(required_player) is None:
            problems.append(f"{name}, hand {entry.number}: {required_player} is not in this hand")
        else:
            hands.append(entry)
    return hands, problems


def _row(hand: Hand, hero: str, owner: User) -> StoredHand:
    known = [seat for seat, hole in enumerate(hand.holes) if len(hole) == 2] or [0]
    hero_seat = hand.seat_of(hero) if hero else known[0]  # a file need not name its players
    seat = known[0] if hero_seat is None else hero_seat
    return StoredHand.of(
        hand, seat, hero_seat=hero_seat, owner=owner, source=StoredHand.Source.UPLOADED
    )
