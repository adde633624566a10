"""Every model that the engine can use, by role, with where it comes from."""

from typing import Literal, NamedTuple

Role = Literal["face_detector", "face_embedder", "person_detector", "appearance"]


class ModelFile(NamedTuple):
    """`name` is relative to a model folder. Without a `url`, only the user can supply the file."""

    name: str
    url: str = ""
    sha256: str = ""


class Distances(NamedTuple):
    """Distances between two face embeddings. The defaults are FaceNet's, and the first three the paper's."""

    strict: float = 0.85
    lenient: float = 1.05
    stranger: float = 1.5
    margin: float = 0.2
    same: float = 0.75
    """Below this, two pictures are almost surely of one person."""
    anchor: float = 0.95
    """Below this, a picture's nearest track in a few minutes of video is that person."""
    usual: float = 1.3
    """Between two people."""


class Model(NamedTuple):
    name: str
    licence: str
    files: tuple[ModelFile, ...]
    distances: Distances = Distances()
    score_power: float = 1
    """Raising a detector's scores to this makes them mean what YuNet's and YOLO's do."""


def _hub_file(repository: str, revision: str, name: str) -> str:
    return f"https://huggingface.co/{repository}/resolve/{revision}/{name}"


def _transformers_model(name: str, revision: str, config_sum: str, weights_sum: str) -> Model:
    sums = {"config.json": config_sum, "model.safetensors": weights_sum}
    files = tuple(
        ModelFile(f"{name}/{file}", _hub_file(f"facebook/{name}", revision, file), sha256)
        for file, sha256 in sums.items()
    )
    return Model(name, "Apache-2.0", files)


YUNET = Model(
    "yunet",
    "MIT",
    (
        ModelFile(
            "face_detection_yunet_2023mar.onnx",
            _hub_file("opencv/face_detection_yunet", "main", "face_detection_yunet_2023mar.onnx"),
            "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
        ),
    ),
)
MTCNN = Model("mtcnn", "MIT", (), score_power=4)  # its weights ship inside facenet-pytorch
FACENET_VGGFACE2 = Model(
    "facenet-vggface2",
    "MIT code; VGGFace2 is for non-commercial research",
    (
        ModelFile(
            "20180402-114759-vggface2.pt",
            "https://github.com/timesler/facenet-pytorch/releases/download/v2.2.9/20180402-114759-vggface2.pt",
            "281cebca8662831adb987a874bdcb36e73f5b1c6dc5ee5878f305e985625d99b",
        ),
    ),
)
FACENET_CASIA = Model(
    "facenet-casia-webface",
    "MIT code; CASIA-WebFace is for non-commercial research",
    (ModelFile("facenet-casia-webface.pt"),),
)
YOLO11N = Model(
    "yolo11n",
    "AGPL-3.0",
    (
        ModelFile(
            "yolo11n.pt",
            _hub_file("Ultralytics/YOLO11", "main", "yolo11n.pt"),
            "0ebbc80d4a7680d14987a577cd21342b65ecfd94632bd9a8da63ae6417644ee1",
        ),
    ),
)
OSNET = Model(
    "osnet-x0.25",
    "MIT code; MSMT17 is for academic use",
    (
        ModelFile(
            "osnet_x0_25_msmt17.pt",
            "https://drive.google.com/uc?id=1sSwXSUlj4_tHZequ_iZ8w_Jh0VaRQMqF",
            "6f57607fed9f502b9efed546108132ee715df5a5b6e6932c6269bacb47f59f99",
        ),
    ),
)
DINOV2 = _transformers_model(
    "dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "1809f83e3bdb1609a501a610ad4a742f4fd8ae44d72ca4aa0df52d1f2ac8628d",
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
)._replace(
    distances=Distances(
        strict=0.8, lenient=0.9, stranger=1.24, margin=0.1, same=0.55, anchor=0.73, usual=0.95
    )
)
DETR = _transformers_model(
    "detr-resnet-50",
    "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
    "e7bcf3992363f27717a863f14b193140ad2e41d4338ee012730e58a92cae17e6",
    "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81",
)._replace(score_power=4)


class Options(NamedTuple):
    """A role's standard models, best first, and the one that needs only PyPI and Hugging Face."""

    standard: tuple[Model, ...]
    portable: Model


ROLES: dict[Role, Options] = {
    "face_detector": Options((YUNET,), MTCNN),
    "face_embedder": Options((FACENET_VGGFACE2, FACENET_CASIA), DINOV2),
    "person_detector": Options((YOLO11N,), DETR),
    # DINOv2 describes appearance in both sets; the standard one adds OSNet to it.
    "appearance": Options((OSNET,), DINOV2),
}
MODELS = {model.name: model for options in ROLES.values() for model in (*options.standard, options.portable)}


def model_named(name: str) -> Model:
    """A name outside the table is an Ultralytics file of the user's."""
    return MODELS.get(name) or Model(name, "the file's own", (ModelFile(name),))
