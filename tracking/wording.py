from annotations.models import Project


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def holdings(project: Project) -> str:
    return f"{count(project.videos.count(), 'video')} and {count(project.characters.count(), 'character')}"
