from annotations.accounts.models import FailedAttempt, Invitation, Member, PasswordReset, Token, User
from annotations.jobs.models import Job, Worker
from annotations.models.approval import Comment, Handover
from annotations.models.cast import Character, Face
from annotations.models.cuts import Cuts
from annotations.models.projects import Project
from annotations.models.timelines import Edit, Stretch, Timeline, TimelineSlot
from annotations.models.videos import Upload, Video

__all__ = [
    "Character",
    "Comment",
    "Cuts",
    "Edit",
    "Face",
    "FailedAttempt",
    "Handover",
    "Invitation",
    "Job",
    "Member",
    "PasswordReset",
    "Project",
    "Stretch",
    "Timeline",
    "TimelineSlot",
    "Token",
    "Upload",
    "User",
    "Video",
    "Worker",
]
