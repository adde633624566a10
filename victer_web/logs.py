"""Logs as plain lines for a terminal, or as one JSON object a line for a collector."""

from typing import Any

from annotations.errors import UserError

_FORMATTERS: dict[str, dict[str, Any]] = {
    "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
    "json": {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "fmt": ["levelname", "name", "message", "process"],
        "rename_fields": {"levelname": "level", "name": "logger", "exc_info": "traceback"},
        "timestamp": "time",
    },
}


def logging_settings(form: str, level: str) -> dict[str, Any]:
    if form not in _FORMATTERS:
        raise UserError(f"VICTER_LOG_FORMAT must be {' or '.join(_FORMATTERS)}.")
    # These would repeat our own lines on requests and jobs.
    quiet = {name: {"level": "WARNING"} for name in ("uvicorn", "celery", "kombu", "psycopg")}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {form: dict(_FORMATTERS[form])},
        "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": form}},
        "root": {"handlers": ["terminal"], "level": level.upper()},
        # A refused request is answered to its sender; only faults of ours belong in the terminal.
        "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}, **quiet},
    }
