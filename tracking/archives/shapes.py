"""What JSON fields hold. A shape returns the value with this server's ids, or raises ValueError."""

from collections.abc import Callable, Mapping
from math import isfinite
from typing import Any, TypeAlias
from uuid import UUID

from django.db.models import Model

from tracking.archives.ids import Ids

Shape: TypeAlias = Callable[[Any, Ids], Any]


def _where(fits: Callable[[Any], object]) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        if not fits(value):
            raise ValueError(f"{str(value)[:40]!r} doesn't belong there")
        return value

    return shape


WHOLE = _where(lambda value: type(value) is int and 0 <= value < 2**63)
NUMBER = _where(lambda value: type(value) in (int, float) and isfinite(value))
TEXT = _where(lambda value: type(value) is str and b"\0" not in value.encode())
KEY = _where(lambda value: type(value) is str and UUID(value))
FLAG = _where(lambda value: type(value) is bool)
_LIST = _where(lambda value: type(value) is list)
_DICT = _where(lambda value: type(value) is dict)


def id_of(model: type[Model]) -> Shape:
    """`model` must come before the field's own in the archive."""
    return lambda value, ids: ids.perhaps_gone(model, WHOLE(value, ids))


def maybe(shape: Shape) -> Shape:
    return lambda value, ids: None if value is None else shape(value, ids)


def list_of(shape: Shape) -> Shape:
    return lambda value, ids: [shape(item, ids) for item in _LIST(value, ids)]


def tuple_of(*shapes: Shape) -> Shape:
    return lambda value, ids: [
        shape(item, ids) for shape, item in zip(shapes, _LIST(value, ids), strict=True)
    ]


def dict_of(shape: Shape) -> Shape:
    return lambda value, ids: {TEXT(key, ids): shape(item, ids) for key, item in _DICT(value, ids).items()}


def record(required: Mapping[str, Shape], optional: Mapping[str, Shape] | None = None) -> Shape:
    """An unknown key is refused, since it may hold an id."""
    shapes = {**required, **(optional or {})}

    def shape(value: Any, ids: Ids) -> Any:
        if not required.keys() <= _DICT(value, ids).keys() <= shapes.keys():
            raise ValueError(f"a record has the keys {sorted(value)[:20]}")
        return {key: shapes[key](item, ids) for key, item in value.items()}

    return shape


def like(example: object) -> Shape:
    """For settings: any of the example's keys, with values of the same kinds."""
    if isinstance(example, dict):
        return record({}, {key: like(value) for key, value in example.items()})
    return {bool: FLAG, int: WHOLE, float: NUMBER, str: TEXT}[type(example)]


BOX = tuple_of(NUMBER, NUMBER, NUMBER, NUMBER)
