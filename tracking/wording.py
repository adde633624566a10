from decimal import ROUND_HALF_UP, Decimal

from annotations.models import Project


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def duration(seconds: float) -> str:
    """As the page writes it: 1:02.5, or 1:00:02.5 past the hour."""
    minutes, rest = divmod(Decimal(seconds).quantize(Decimal("0.1"), ROUND_HALF_UP), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:04}" if minutes >= 60 else f"{minutes}:{rest:04}"


def holdings(project: Project) -> str:
    return f"{count(project.videos.count(), 'video')} and {count(project.characters.count(), 'character')}"
