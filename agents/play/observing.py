"""Telling a bot what happened, with only what its seat could see."""

from typing import Any

from agents.play.bot import Bot, Memory
from agents.rules.betting import Action
from agents.rules.deal import Deal
from agents.rules.hand import Hand


def tell_action(
    bot: Bot[Any], seat: int, memory: Memory, deal: Deal, action: Action, is_fallback: bool = False
) -> Memory:
    if type(bot).observe_action is Bot.observe_action:
        return memory  # building a view for each seat would be most of the cost of a simple match
    return bot.observe_action(deal.view(seat), memory, action, is_fallback=is_fallback)


def tell_result(bot: Bot[Any], seat: int, memory: Memory, hand: Hand) -> Memory:
    if type(bot).observe_result is not Bot.observe_result:
        memory = bot.observe_result(hand.seen_by(seat), seat, memory)
    return Memory(opponents=memory.opponents)
