from typing import Any

from django.db import transaction
from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.viewsets import ModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.faces import FaceSerializer
from annotations.api.videos import ProjectFilter
from annotations.cast import add_character, check_name
from annotations.errors import UserError
from annotations.models import Character, Face, Project


class CharacterSerializer(serializers.ModelSerializer[Character]):
    project = MemberRelatedField(queryset=Project.objects.all())
    colour = serializers.IntegerField(min_value=0, max_value=32767, required=False)
    faces = FaceSerializer(many=True, read_only=True)

    class Meta:
        model = Character
        fields = ("id", "project", "name", "colour", "faces")
        validators = ()

    def create(self, validated_data: dict[str, Any]) -> Character:
        return add_character(**validated_data)

    @transaction.atomic
    def update(self, instance: Character, validated_data: dict[str, Any]) -> Character:
        instance.refresh_from_db()
        if validated_data.get("project", instance.project) != instance.project:
            raise UserError(f"{instance.name} can't move to another project.")
        check_name(instance.project, validated_data.get("name", instance.name), renaming=instance)
        return super().update(instance, validated_data)


@extend_schema_view(list=extend_schema(parameters=[ProjectFilter]))
class CharacterViewSet(MemberViewSet[Character], ModelViewSet[Character]):
    queryset = Character.objects.prefetch_related(Prefetch("faces", Face.objects.select_related("job")))
    serializer_class = CharacterSerializer
    list_filter = ProjectFilter
