from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.roles import Role
from annotations.api.access import MemberRelatedField, MemberViewSet, check_role, signed_in
from annotations.models import Comment, Timeline
from annotations.videos import require_frame


class CommentFilter(serializers.Serializer[Any]):
    timeline = MemberRelatedField(queryset=Timeline.objects.all())


class CommentSerializer(serializers.ModelSerializer[Comment]):
    timeline = MemberRelatedField(queryset=Timeline.objects.all())
    author = serializers.CharField(source="author.username", read_only=True, allow_null=True)

    class Meta:
        model = Comment
        read_only_fields = ("resolved", "created_at")
        fields = ("id", "timeline", "frame", "text", "author", *read_only_fields)

    def create(self, validated_data: dict[str, Any]) -> Comment:
        require_frame(validated_data["timeline"].video, validated_data["frame"])
        return Comment.objects.create(author=signed_in(self.context["request"]), **validated_data)


class ResolveSerializer(serializers.Serializer[Any]):
    resolved = serializers.BooleanField()


@extend_schema_view(
    list=extend_schema(parameters=[CommentFilter]),
    destroy=extend_schema(description="Your own or, as a reviewer, anyone's."),
)
class CommentViewSet(
    mixins.ListModelMixin, mixins.CreateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Comment]
):
    """Remarks on a timeline, each pinned to a frame."""

    queryset = Comment.objects.select_related("author")
    serializer_class = CommentSerializer
    list_filter = CommentFilter
    annotators_may = ("create", "partial_update", "destroy")

    @extend_schema(request=ResolveSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        comment = self.get_object()
        comment.resolved = self.parse(ResolveSerializer, request.data)["resolved"]
        comment.save(update_fields=["resolved"])
        return Response(CommentSerializer(comment).data)

    def perform_destroy(self, instance: Comment) -> None:
        if instance.author != self.request.user:
            check_role(instance, self.request, Role.REVIEWER)
        instance.delete()
