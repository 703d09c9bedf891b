"""The blinds of a freezeout."""

_SMALL_BLIND_STEPS = (2, 3, 4, 6, 8, 12, 16)  # halves of the first small blind, then again × 10


def blinds_at(level: int, first_small_blind: int) -> tuple[int, int]:
    """The small and big blind at a level, counted from 0. They rise without end."""
    decade, step = divmod(level, len(_SMALL_BLIND_STEPS))
    small_blind: int = first_small_blind * _SMALL_BLIND_STEPS[step] * 10**decade // 2
    return small_blind, 2 * small_blind
