from typing import Any

from django import forms

from agents.cards.deck import parse_board
from agents.cards.ranges import parse_range
from agents.errors import PokerError
from agents.strength.equity import MAX_RANGES, possible_ranges


class EquityForm(forms.Form):
    """Any number of `range` values come beside the board. Blank ones are ignored."""

    board = forms.CharField(required=False, max_length=60)

    def clean(self) -> dict[str, Any]:
        typed: list[str] = self.data.getlist("range")  # type: ignore[attr-defined]
        texts = {place: text.strip() for place, text in enumerate(typed, start=1) if text.strip()}
        if len(texts) > MAX_RANGES:
            raise forms.ValidationError(f"Give at most {MAX_RANGES} ranges.")
        ranges, part = [], "Board: "
        try:
            board = parse_board(self.cleaned_data.get("board", ""))
            for place, text in texts.items():
                part = f"Player {place}: "
                ranges.append(parse_range(text))
            part = "Cannot calculate: "
            possible_ranges(ranges, board)
        except PokerError as error:
            raise forms.ValidationError(f"{part}{error}.") from None
        return {"board": self.cleaned_data.get("board", ""), "ranges": list(texts.items())}
