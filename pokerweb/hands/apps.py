from importlib import import_module

from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "pokerweb.hands"

    def ready(self) -> None:
        import_module("pokerweb.hands.storing")  # for its signal receivers
