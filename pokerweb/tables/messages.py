"""What a browser may ask of its table."""

from typing import Annotated, Literal

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from agents.errors import NotationError, RuleError
from agents.rules.betting import CALL, FOLD, Action, Betting, raise_to
from pokerweb.tables.dealer import Dealer, StaleError
from pokerweb.tables.models import Table


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Act(_Message):
    type: Literal["act"]
    version: int
    action: Literal["fold", "check", "call", "bet", "raise"]
    amount: int | None = None  # in chips: what a bet or raise is to


class BetweenHands(_Message):
    type: Literal["next", "rebuy"]
    version: int


class SetSpeed(_Message):
    type: Literal["speed"]
    speed: Table.Speed


class Plain(_Message):
    type: Literal["skip", "sync"]


Request = Act | BetweenHands | SetSpeed | Plain
_ADAPTER: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse(text: str) -> Request:
    if len(text) > settings.MAX_SOCKET_MESSAGE_BYTES:
        raise NotationError(f"a message may be at most {settings.MAX_SOCKET_MESSAGE_BYTES} bytes")
    try:
        return _ADAPTER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][1:]), first["msg"]])
        raise NotationError(f"the message is malformed ({cause})") from None


def carry_out(table: Table, request: Request) -> None:
    if isinstance(request, SetSpeed):
        Table.objects.filter(id=table.id).update(speed=request.speed)
        return
    dealer = Dealer(table)
    betting, seat = dealer.deal.betting, dealer.state.human_seat
    if isinstance(request, Plain):
        if seat in betting.live_seats:
            raise RuleError("you can skip only a hand that you have folded")
        table.skipped_hand = dealer.state.hand_number
        Table.objects.filter(id=table.id).update(skipped_hand=table.skipped_hand)
        dealer.ask_again()
        return
    if request.version != table.version:
        raise StaleError
    if isinstance(request, Act):
        if betting.actor != seat:
            raise RuleError("it is not your turn")
        dealer.act(_action(request, betting))
    elif request.type == "rebuy":
        dealer.require_between_hands()
        dealer.state.rebuy()
    else:
        dealer.next_hand()
    dealer.commit()


def _action(request: Act, betting: Betting) -> Action:
    if request.action in ("bet", "raise"):
        if request.amount is None:
            raise NotationError("a bet or raise needs an amount")
        return raise_to(request.amount)
    to_call = betting.legal.to_call
    if request.action == "check" and to_call:
        raise RuleError(f"you cannot check, as it is {to_call:,} to call")
    if request.action != "check" and not to_call:
        raise RuleError(f"there is no bet to {request.action}{' to' * (request.action == 'fold')}")
    return FOLD if request.action == "fold" else CALL
