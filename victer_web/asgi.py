import os
from typing import cast

from django.core.asgi import get_asgi_application
from starlette.types import ASGIApp

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "victer_web.settings")
django_application = cast(ASGIApp, get_asgi_application())

# These import models, which Django must have loaded first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from annotations.jobs.consumer import JobConsumer  # noqa: E402
from annotations.timeline_feed import TimelineConsumer  # noqa: E402
from victer_web.gateway.bodies import limit_bodies  # noqa: E402
from victer_web.gateway.files import send_files  # noqa: E402

websockets = URLRouter(
    [
        path("ws/projects/<int:project>/jobs/", JobConsumer.as_asgi()),
        path("ws/timelines/<int:timeline>/", TimelineConsumer.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
application = ProtocolTypeRouter(
    {"http": limit_bodies(send_files(django_application)), "websocket": AuthMiddlewareStack(websockets)}
)
