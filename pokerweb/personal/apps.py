from importlib import import_module

from django.apps import AppConfig


class PersonalConfig(AppConfig):
    name = "pokerweb.personal"

    def ready(self) -> None:
        import_module("pokerweb.personal.erasing")  # for its signal receiver
