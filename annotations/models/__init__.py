from annotations.accounts.models import Member, Token, User
from annotations.jobs.models import Job
from annotations.models.cast import Character, Face
from annotations.models.cuts import Cuts
from annotations.models.projects import Project
from annotations.models.timelines import Edit, Stretch, Timeline, TimelineSlot
from annotations.models.videos import Upload, Video

__all__ = [
    "Character",
    "Cuts",
    "Edit",
    "Face",
    "Job",
    "Member",
    "Project",
    "Stretch",
    "Timeline",
    "TimelineSlot",
    "Token",
    "Upload",
    "User",
    "Video",
]
