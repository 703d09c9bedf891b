"""People at a shared table, each with a browser session and a socket of their own."""

import json
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from pokerweb.accounts.models import User
from pokerweb.club.ledger import ledger_of
from pokerweb.tables.models import Table
from pokerweb.tables.shared.models import Account, LedgerEntry, SharedTable
from pokerweb.tables.tasks import act_for_overdue_bots, bot_turn
from tests.pokerweb.conftest import Sitting


def browser_of(name):
    client = Client()
    client.force_login(User.objects.get_or_create(username=name)[0])
    return client


class Friend(Sitting):
    def __init__(self, client, table):
        self.client, self.user = client, User.objects.get(id=client.session["_auth_user_id"])
        super().__init__(self.user, table)
        self.member = self.snapshot["room"]["viewer"]
        self.identity = f"member:{self.member}"

    def order(self, kind, **fields):
        return self.send_text(json.dumps({"type": kind, **fields}))

    @property
    def chair(self):
        chairs = self.dealer.state.occupied.values()
        return next((chair for chair in chairs if chair.member == self.member), None)


class Game:
    """Ann is its host."""

    def __init__(self, *bots, seats=4, **fields):
        form = {"structure": "nolimit", "format": "cash", "big_blinds": 100, "seats": seats}
        form |= {"turn_seconds": 30, "bank_seconds": 60}
        form |= {f"opponent_{number}": name for number, name in enumerate(bots, start=1)}
        client = browser_of("ann")
        self.url = client.post("/tables/friends/", form | fields).url
        self.id = self.url.split("/")[2]
        self.host = Friend(client, self.table)
        self.friends = [self.host]

    @property
    def table(self):
        return Table.objects.get(id=self.id)

    @property
    def state(self):
        return self.host.dealer.state

    @property
    def link(self):
        return f"/tables/join/{SharedTable.objects.get(id=self.id).invitation}/"

    def join(self, name, is_guest=False, **fields):
        client = Client() if is_guest else browser_of(name)
        assert client.post(self.link, {"nickname": name, **fields}).url == self.url
        self.friends.append(Friend(client, self.table))
        return self.friends[-1]

    def start(self):
        assert self.host.order("play") is None
        return self

    def run_out_clock(self):
        late = timezone.now() - timedelta(seconds=1)
        assert Table.objects.filter(id=self.id, clock_due__isnull=False).update(clock_due=late)
        act_for_overdue_bots()

    def to_act(self):
        """The person whose turn it is once the bots have acted, unless the hand has ended."""
        while (table := self.table).bot_due:
            bot_turn(self.id, table.version)
        return next((each for each in self.friends if each.snapshot.get("legal")), None)

    def call_down(self):
        while friend := self.to_act():
            call(friend)

    def check_books(self):
        ledger, stacks = ledger_of([self.id]), 0
        if Table.objects.filter(id=self.id).exists():
            stacks = sum(chair.stack for chair in self.state.occupied.values())
        entries = LedgerEntry.objects.filter(account__table_id=self.id)
        flow = sum(each.chips * (-1 if each.kind == "cash-out" else 1) for each in entries)
        assert (ledger.total.result, ledger.total.stack, flow) == (0, stacks, stacks)
        assert Account.objects.filter(table_id=self.id).exists()
        return {line.name: line for line in ledger.lines}


def call(friend):
    action = "call" if friend.snapshot["legal"]["to_call"] else "check"
    assert friend.send("act", action=action) is None
