"""The one rules engine, the hand record and a seat's view."""
