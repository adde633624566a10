from importlib import import_module

from django.apps import AppConfig


class TrackingConfig(AppConfig):
    name = "tracking"

    def ready(self) -> None:
        import_module("tracking.signals")
        import_module("tracking.discovery.signals")
        import_module("tracking.review.signals")
        import_module("tracking.overview.signals")
        import_module("tracking.exports.signals")
        import_module("tracking.imports.signals")
