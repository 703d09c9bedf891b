"""Buy-ins and results, for one table or as standings over many."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q, QuerySet

from pokerweb.accounts.models import User
from pokerweb.tables.shared.models import Account, Member, SharedTable, Visitor


@dataclass
class Line:
    name: str
    member: Member | None = None  # or else it is a bot's, or a total
    bought: int = 0
    cashed_out: int = 0
    stack: int = 0
    hands: int = 0
    tables: set[UUID] = field(default_factory=set)

    @property
    def result(self) -> int:
        return self.cashed_out + self.stack - self.bought

    def add(self, account: Account) -> None:
        self.bought += account.bought
        self.cashed_out += account.cashed_out
        self.stack += account.stack
        self.hands += account.hands
        self.tables.add(account.table_id)


@dataclass(frozen=True)
class Ledger:
    lines: list[Line]  # best result first
    bots: Line
    total: Line

    @property
    def people(self) -> list[Line]:
        return [line for line in self.lines if line.member and line.hands]


def ledger_of(tables: Iterable[SharedTable]) -> Ledger:
    """From one query, so it adds up even while those tables play."""
    lines: dict[int | str, Line] = {}
    bots, total = Line("The bots"), Line("Total")
    for account in Account.objects.filter(table__in=tables).select_related("member__user"):
        who = account.member.person if account.member else account.identity
        lines.setdefault(who, Line(str(account), account.member)).add(account)
        total.add(account)
        if account.member is None:
            bots.add(account)
    return Ledger(sorted(lines.values(), key=lambda line: (-line.result, line.name)), bots, total)


def tables_seen_by(user: User | None) -> QuerySet[SharedTable]:
    """Staff see every table's books. Anyone else sees those that they were let in to."""
    tables = SharedTable.objects.order_by("-opened")
    if user is None or user.is_staff:
        return tables if user else tables.none()
    visited = Visitor.objects.filter(member__user=user, is_removed=False).values("table_id")
    sat = Account.objects.filter(member__user=user).values("table_id")
    return tables.filter(Q(id__in=visited) | Q(id__in=sat))
