from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "pokerweb.accounts"

    def ready(self) -> None:
        import_module("pokerweb.accounts.local")  # for its signal receiver
        import_module("pokerweb.accounts.checks")
