"""Django's settings. Every variable read here is listed in docs/server.md."""

import warnings
from importlib.metadata import version
from pathlib import Path

import environ

from annotations.accounts.secret_files import secret_in
from annotations.folders import data_dir
from victer_web import services
from victer_web.logs import logging_settings

env = environ.Env()
DATA_DIR = data_dir()

DEBUG = env.bool("VICTER_DEBUG", default=False)
SECRET_KEY = secret_in(DATA_DIR / "secret-key")
PUBLIC_NAMES: list[str] = env.list("VICTER_ALLOWED_HOSTS", default=[])
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *PUBLIC_NAMES]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "annotations",
    "tracking",
    "victer_web",
]
MIDDLEWARE = [
    "victer_web.metrics.observe_requests",
    "victer_web.content_policy.content_policy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "victer_web.urls"
ASGI_APPLICATION = "victer_web.asgi.application"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
APPEND_SLASH = False
USE_I18N = False
TIME_ZONE = "UTC"

DATABASES = {"default": services.database(env.str("DATABASE_URL", default=""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "annotations.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Cookies ignore ports, so Django's usual name would collide with other apps on localhost.
SESSION_COOKIE_NAME = "victer_session"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = env.bool("VICTER_HTTPS", default=False)
# Monitors ask the server itself, and not its proxy.
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
# Browsers' preload lists want a year, so nobody can put a lab's domain on one for good.
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

MEDIA_ROOT = DATA_DIR / "media"
MAX_VIDEO_BYTES = env.int("VICTER_MAX_VIDEO_GB", default=100) * 10**9
MAX_CHUNK_BYTES = 64 * 2**20
MAX_PICTURE_BYTES = 160 * 2**20
MAX_ARCHIVE_BYTES = 512 * 2**20
MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

# The front end is built straight into this folder, so there is nothing to collect.
STATIC_ROOT = Path(__file__).parent / "static"
STATIC_URL = "/static/"
# The API's docs page is served from the package that holds it.
WHITENOISE_USE_FINDERS = True
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.AppDirectoriesFinder"]
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/app/assets/"
# WhiteNoise has no async path. Its files are small; media never goes through it.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotations.api.authentication.TokenAuthentication",
        "annotations.api.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotations.api.conventions.IgnoreAccept",
    "DEFAULT_PAGINATION_CLASS": "annotations.api.conventions.Pagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "annotations.api.schema.Schema",
    "EXCEPTION_HANDLER": "annotations.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "ViCTer Web",
    "DESCRIPTION": (
        "Make a token under [API tokens](/tokens), and send it as `Authorization: Bearer TOKEN`. "
        "While you are signed in, *Try it out* needs none, and changes your real projects."
    ),
    "VERSION": version("victer-web"),
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "filter": True, "validatorUrl": None},
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "annotations.api.schema.require_every_response_field",
    ],
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "ENUM_NAME_OVERRIDES": {
        "JobKind": "annotations.models.Job.Kind",
        "Queue": "annotations.jobs.QUEUES",
        "JobState": "annotations.models.Job.State",
        "VideoState": "annotations.models.Video.State",
        "MadeBy": "annotations.models.Timeline.MadeBy",
        "Split": "annotations.models.Video.Split",
        "ExportKind": "tracking.exports.models.Export.Kind",
        "FaceState": "annotations.models.Face.State",
        "StretchState": "annotations.models.Stretch.State",
        "Role": "annotations.accounts.roles.Role",
        "Move": "annotations.teamwork.approval.Move",
        "TimelineStatus": "annotations.models.Timeline.Status",
        "TimelineKind": "annotations.models.Timeline.Kind",
        "BasisKind": "tracking.overview.digests.KINDS",
        "DisagreementKind": "annotations.api.comparisons.KINDS",
    },
}

DEVICE = env.str("VICTER_DEVICE", default="auto")
CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT, CELERY_BROKER_TRANSPORT_OPTIONS, CELERY_BROKER_USE_SSL = (
    services.broker(env.str("REDIS_URL", default=""), DATA_DIR)
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

LOGGING = logging_settings(
    env.str("VICTER_LOG_FORMAT", default="plain"), env.str("VICTER_LOG_LEVEL", default="WARNING")
)
METRICS_TOKEN = env.str("VICTER_METRICS_TOKEN", default="")
