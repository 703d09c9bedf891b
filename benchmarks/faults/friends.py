"""Two scripted people and a bot at a shared table."""

import json
from typing import Any

from benchmarks.live_site import Player, Snapshot
from benchmarks.patron import CASH_GAME, Pace, Patron


class Friend(Patron):
    """The host starts the game, and closes the table when it is time to leave."""

    _is_closed = False

    def _is_done(self) -> bool:
        return self._is_closed

    def _see(self, message: Snapshot) -> None:
        if message["type"] == "gone" and self.is_leaving:
            self._is_closed = True
        else:
            super()._see(message)

    def _when_not_to_act(self) -> dict[str, Any] | None:
        room = self.snapshot["room"]
        (own,) = (chair for chair in room["chairs"] if chair["member"] == room["viewer"])
        if room["viewer"] == room["host"] and room["hold_up"] != "closing":
            if self.is_leaving:
                return {"type": "close"}
            if room["is_paused"]:
                return {"type": "play"}
        return {"type": "top-up"} if not own["stack"] and not own["wants_top_up"] else None


def seat_friends(url: str, pace: Pace) -> list[Friend]:
    """Their clock is so long that nobody is folded by it, so every action is one that they sent."""
    host, guest = Player(url), Player(url)
    table = {"seats": 3, "opponent_2": "blueprint", "turn_seconds": 120, "bank_seconds": 300}
    path = host.post("/tables/friends/", CASH_GAME | table | {"nickname": "Host"})
    with host.open_socket(path) as socket:
        guest.post(json.loads(socket.recv(30))["room"]["invitation"], {"nickname": "Friend"})
    return [Friend(player, path, pace, seed) for seed, player in enumerate((host, guest))]
