from agents.errors import PokerError
from pokerweb.push import GONE, Message, SnapshotConsumer
from pokerweb.tables.dealer import Dealer
from pokerweb.tables.messages import carry_out, parse
from pokerweb.tables.models import Table


class TableConsumer(SnapshotConsumer):
    def find_group(self) -> str | None:
        table = self._table()
        return table.group if table else None

    def snapshot(self) -> Message:
        table = self._table()
        return Dealer(table).snapshot() if table else GONE

    def answer(self, text: str) -> list[Message]:
        try:
            request = parse(text)
            if request.type == "sync" or (table := self._table()) is None:
                return [self.snapshot()]
            carry_out(table, request)
        except PokerError as error:
            return [{"type": "error", "error": str(error)}, self.snapshot()]
        return []

    def _table(self) -> Table | None:
        table_id = self.scope["url_route"]["kwargs"]["table_id"]
        return Table.objects.filter(id=table_id, owner_id=self.scope["user"].pk).first()
