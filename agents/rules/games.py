"""The named games that matches are played in."""

from agents.rules.setup import Setup, Structure

GAMES = {
    "nolimit2": Setup.standard([20_000] * 2, 50, 100),
    "nolimit6": Setup.standard([10_000] * 6, 50, 100),
    "limit2": Setup.standard([20_000] * 2, 50, 100, Structure.FIXED_LIMIT),
}
