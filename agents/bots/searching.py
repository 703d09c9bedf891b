"""What the searching bots share: a model of each opponent, and a world built from it."""

from agents.modelling import archetypes
from agents.play.bot import Bot, Memory, P
from agents.rules.hand import Hand
from agents.rules.view import SeatView
from agents.search.world import World, build_world, tracked_ranges


class SearchingBot(Bot[P]):
    def world(self, view: SeatView, memory: Memory) -> World:
        seats = view.betting.setup.seats
        profiles = [archetypes.profile_of(memory.opponents, who, seats) for who in view.identities]
        return build_world(view, tracked_ranges(view, profiles), profiles)

    def observe_result(self, hand: Hand, seat: int, memory: Memory) -> Memory:
        return Memory(opponents=archetypes.updated(memory.opponents, hand, seat))
