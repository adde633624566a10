"""Who is in a project, and as what."""

from django.db import transaction

from annotations.accounts.roles import Role
from annotations.errors import UserError
from annotations.models import Invitation, Member
from annotations.teamwork.assigning import release_work


@transaction.atomic
def change_role(member: Member, role: Role) -> None:
    _step_down(member, role)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove_member(member: Member) -> None:
    """Their work stays, under their name."""
    _step_down(member, None)
    member.delete()


def _step_down(member: Member, role: Role | None) -> None:
    if role == Role.OWNER:
        return
    project = member.project
    if not project.memberships.filter(role=Role.OWNER).exclude(pk=member.pk).exists():
        raise UserError(f"{project.name} needs an owner. Make someone else one first.")
    # Else they could let themselves back in.
    Invitation.objects.filter(project=project, author=member.user).delete()
    if role not in Role.ANNOTATOR.and_above:
        release_work(project, member.user)
