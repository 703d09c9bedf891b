"""The kinds of bot, and the built-in styles. A style is a kind plus values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from agents.bots.amateur import AmateurBot
from agents.bots.blueprint import BlueprintBot
from agents.bots.case_based import CaseBot
from agents.bots.formula import FormulaBot
from agents.bots.human import HumanBot
from agents.bots.imitation_network import ImitationBot
from agents.bots.learners import LEARNER_BOTS
from agents.bots.mcts import MctsBot
from agents.bots.miximax import MiximaxBot
from agents.bots.plugins import Kinds
from agents.bots.resolver import ResolverBot
from agents.bots.rule_based import RuleBot
from agents.bots.simulation import SimulationBot
from agents.bots.triple import TripleBot
from agents.errors import PokerError, first_fault, quoted
from agents.learning.humans.shipped import shipped_fits
from agents.play.bot import Bot

_CLASSES: tuple[type[Bot[Any]], ...] = (
    HumanBot,
    AmateurBot,
    FormulaBot,
    RuleBot,
    TripleBot,
    SimulationBot,
    MctsBot,
    MiximaxBot,
    ResolverBot,
    CaseBot,
    ImitationBot,
    *LEARNER_BOTS,
    BlueprintBot,
)
KINDS = Kinds(_CLASSES)


class Preset(NamedTuple):
    kind: str
    parameters: dict[str, Any]
    description: str


def _triple(fold: float, call: float, bet: float, description: str, size: str = "pot") -> Preset:
    return Preset("triple", {"fold": fold, "call": call, "bet": bet, "size": size}, description)


def _formula(sliders: tuple[float, float, float, float], description: str) -> Preset:
    names = ("tightness", "aggression", "bluffing", "sizing")
    return Preset("formula", dict(zip(names, sliders, strict=True)), description)


def _rung(handicap: float, description: str) -> Preset:
    return Preset("amateur", {"person": "limper", "handicap": handicap}, description)


def _human(name: str, description: str) -> dict[str, Preset]:
    return {name: Preset("human", shipped_fits()[name].parameters, description)}


PRESETS = {
    "always-fold": _triple(1, 0, 0, "Folds to any bet, and checks when that is free."),
    "always-call": _triple(0, 1, 0, "Calls everything and never bets."),
    "always-raise": _triple(0, 0, 1, "Raises the pot at every chance."),
    "probe": _triple(0, 0.5, 0.5, "Tosses a coin between calling and raising, and never folds."),
    "random": _triple(1 / 3, 1 / 3, 1 / 3, "Any action and any size, at random.", "random"),
    "rule-based": Preset("rule-based", {}, "Plays by the book: charts, made hands and pot odds."),
    "tight-passive": _formula(
        (0.68, 0.26, 0.1, 0.42), "The rock: few hands, and a raise means it."
    ),
    "tight-aggressive": _formula(
        (0.62, 0.65, 0.4, 0.5), "The regular: picks its hands, then bets."
    ),
    "loose-passive": _formula(
        (0.17, 0.23, 0.12, 0.38), "The calling station: limps in and pays off."
    ),
    "loose-aggressive": _formula((0.33, 0.85, 0.7, 0.62), "The bully: many hands and big bluffs."),
    "simulation": Preset("simulation", {}, "Reads your range and plays out every option."),
    "mcts": Preset("mcts", {}, "Searches ahead through your likely replies."),
    "miximax": Preset(
        "miximax", {}, "Weighs every line of a heads-up limit pot. Elsewhere it plays as mcts."
    ),
    "case-based": Preset(
        "case-based",
        {"reuse": "best outcome"},
        "Remembers similar hands, and does what was done then.",
    ),
    "general-bot": Preset("general-bot", {}, "Self-taught, with one rule for each grade of hand."),
    "table-bot": Preset("table-bot", {}, "Self-taught, with its own rules for each street."),
    "table-bot-nn": Preset("table-bot-nn", {}, "A small network that learned by trial and error."),
    "actor-critic": Preset("actor-critic", {}, "A small network that another one coached."),
    "evolved": Preset("evolved", {}, "The champion of generations of tiny networks."),
    "blueprint": Preset(
        "blueprint", {}, "Balanced play, learned over millions of deals with itself."
    ),
    "resolver-beginner": _rung(0.95, "Limps in with anything, and hardly ever bets."),
    "resolver-casual": _rung(0.5, "Knows the ideas, but calls loosely and misses value."),
    "resolver-club": _rung(0.2, "A sound club player, with a few leaks left."),
    "resolver": Preset("resolver", {}, "Solves the hand as it goes, at any no-limit table."),
    **_human("human-station", "Limps half the deck, and has to see what you have."),
    **_human("human-tourist", "Likes to see a flop, and gives up when it misses."),
    **_human("human-maniac", "Raises nearly half of all hands, and keeps firing."),
    **_human("human-gambler", "Came to play: limps some, raises some, and chases."),
    **_human("human-nit", "Waits all night for a big hand. Steal those blinds."),
    **_human("human-lag", "Opens wide, 3-bets light and puts you to the test."),
    **_human("human-regular", "Twelve tables at once: tight, aggressive and by rote."),
    **_human("human-student", "Has read the charts, defends the blinds and checks back a lot."),
    **_human("human-limper", "Sees two flops in three, and waits to hit one."),
}
# Weakest first.
LADDER = ("resolver-beginner", "resolver-casual", "resolver-club", "blueprint", "resolver")


def make_bot(kind: str, parameters: Mapping[str, Any] | None = None) -> Bot[Any]:
    if kind not in KINDS:
        raise PokerError(f"there is no kind of bot {quoted(kind)}: choose from {', '.join(KINDS)}")
    try:
        return KINDS[kind](KINDS[kind].parameters_type.model_validate(parameters or {}))
    except ValidationError as error:
        raise PokerError(first_fault(error)) from None


def preset_bot(name: str) -> Bot[Any]:
    if name not in PRESETS:
        raise PokerError(f"there is no built-in style {quoted(name)}")
    return make_bot(PRESETS[name].kind, PRESETS[name].parameters)
