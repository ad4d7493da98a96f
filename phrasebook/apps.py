from importlib import import_module

from django.apps import AppConfig


class PhrasebookConfig(AppConfig):
    name = "phrasebook"

    def ready(self) -> None:
        import_module("phrasebook.checks")
