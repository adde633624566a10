from typing import Any

from django.db import transaction
from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers
from rest_framework.viewsets import ModelViewSet

from annotations.accounts.roles import Role
from annotations.api.access import MemberViewSet, signed_in
from annotations.api.contents import TagsField
from annotations.api.videos import video_file_url
from annotations.bin import bin_project, erase_project
from annotations.models import Project, Video


class ProjectSerializer(serializers.ModelSerializer[Project]):
    video_count = serializers.IntegerField(source="videos.count", read_only=True)
    character_count = serializers.IntegerField(source="characters.count", read_only=True)
    poster_url = serializers.SerializerMethodField()
    role = serializers.SerializerMethodField(help_text="Yours.")
    tags = TagsField(required=False, help_text="Those that the editor offers for slots.")

    class Meta:
        model = Project
        fields = (
            *("id", "name", "synthetic", "guideline", "tags", "role", "for_import"),
            *("video_count", "character_count", "poster_url", "created_at"),
        )
        read_only_fields = ("synthetic",)

    def update(self, instance: Project, validated_data: dict[str, Any]) -> Project:
        validated_data.pop("for_import", None)
        return super().update(instance, validated_data)

    @extend_schema_field(serializers.ChoiceField(Role.choices))
    def get_role(self, project: Project) -> str:
        user = signed_in(self.context["request"])
        return next(member.role for member in project.memberships.all() if member.user_id == user.pk)

    def get_poster_url(self, project: Project) -> str | None:
        return next((video_file_url(video, "poster") for video in project.videos.all() if video.ready), None)


@extend_schema_view(
    destroy=extend_schema(description="Moves it to the bin, unless it is `for_import` and empty.")
)
class ProjectViewSet(MemberViewSet[Project], ModelViewSet[Project]):
    queryset = Project.objects.prefetch_related(
        "characters", "memberships", Prefetch("videos", Video.objects.select_related("job"))
    )
    serializer_class = ProjectSerializer
    reviewers_may = ("partial_update",)

    @transaction.atomic
    def perform_create(self, serializer: serializers.BaseSerializer[Project]) -> None:
        serializer.save().members.add(signed_in(self.request), through_defaults={"role": Role.OWNER})

    def perform_destroy(self, instance: Project) -> None:
        bin_project(instance)
        is_empty = not (Video.with_binned.filter(project=instance).exists() or instance.characters.exists())
        if instance.for_import and is_empty:
            erase_project(instance)
