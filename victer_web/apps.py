from importlib import import_module

from django.apps import AppConfig


class VicterWebConfig(AppConfig):
    name = "victer_web"

    def ready(self) -> None:
        # Not in the package's __init__, as is usual, because `victer --help` must not wait for Celery.
        import_module("victer_web.celery")
