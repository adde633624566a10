from django.db import transaction
from django.db.models import Prefetch
from rest_framework import serializers
from rest_framework.viewsets import ModelViewSet

from annotations.api.access import MemberViewSet, signed_in
from annotations.api.contents import TagsField
from annotations.api.videos import video_file_url
from annotations.models import Project, Video


class ProjectSerializer(serializers.ModelSerializer[Project]):
    video_count = serializers.IntegerField(source="videos.count", read_only=True)
    character_count = serializers.IntegerField(source="characters.count", read_only=True)
    poster_url = serializers.SerializerMethodField()
    tags = TagsField(required=False, help_text="Those that the editor offers for slots.")

    class Meta:
        model = Project
        fields = (
            *("id", "name", "synthetic", "guideline", "tags"),
            *("video_count", "character_count", "poster_url", "created_at"),
        )
        read_only_fields = ("synthetic",)

    def get_poster_url(self, project: Project) -> str | None:
        return next((video_file_url(video, "poster") for video in project.videos.all() if video.ready), None)


class ProjectViewSet(MemberViewSet[Project], ModelViewSet[Project]):
    queryset = Project.objects.prefetch_related(
        "characters", Prefetch("videos", Video.objects.select_related("job"))
    )
    serializer_class = ProjectSerializer

    @transaction.atomic
    def perform_create(self, serializer: serializers.BaseSerializer[Project]) -> None:
        serializer.save().members.add(signed_in(self.request))
