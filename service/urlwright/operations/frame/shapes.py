"""Annotations that say what a field takes, and the plain form in which the doors read them.

A field is `Annotated[type, "description", limits...]`.
"""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

_Item = TypeVar("_Item")

# Not `Sequence`, under which mypy would let a lone string pass for a list of strings.
Many: TypeAlias = list[_Item] | tuple[_Item, ...]
JsonObject: TypeAlias = Mapping[str, Any]

REQUIRED: Any = object()


class Rules(NamedTuple):
    """What a type alone cannot say about a field."""

    # A choice's name in the contract.
    named: str | None = None
    # The most characters of a text, or entries of a list.
    longest: int | None = None
    # A number's lowest and highest values.
    between: tuple[int, int] | None = None
    # What a text must match, and the variant of the `field` message that says so.
    pattern: tuple[str, str] | None = None
    # An object's refusal of nesting that is too deep even to read.
    too_deep: str = "too-deep"
    # For a field of a `TypedDict`, which has no other place for it.
    default: object = REQUIRED


class Shape(NamedTuple):
    kind: Literal["text", "flag", "number", "choice", "list", "object", "record"]
    description: str
    nullable: bool
    rules: Rules
    choices: tuple[Any, ...] = ()
    # Of a list or an object. None where any JSON will do.
    item: "Shape | None" = None
    # The class whose own annotations are a record's fields.
    record: Any = None


def shape_of(hint: Any, description: str = "", rules: Rules | None = None) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        # The outermost annotation wins, and comes last.
        for note in reversed(arguments[1:]):
            if isinstance(note, str):
                description = description or note
            else:
                rules = rules or note
        return shape_of(arguments[0], description, rules)
    if origin in (Union, UnionType):
        # What is left is one type, or the two spellings of `Many`.
        first = next(argument for argument in arguments if argument is not NoneType)
        return shape_of(first, description, rules)._replace(nullable=NoneType in arguments)
    shape = Shape("record", description, False, rules or Rules())
    if origin is Literal:
        return shape._replace(kind="choice", choices=arguments)
    if origin in (list, tuple):
        return shape._replace(kind="list", item=shape_of(arguments[0]))
    if origin is Mapping:
        item = None if arguments[1] is Any else shape_of(arguments[1])
        return shape._replace(kind="object", item=item)
    if issubclass(hint, str):
        return shape._replace(kind="text")
    if issubclass(hint, int):
        return shape._replace(kind="flag" if hint is bool else "number")
    return shape._replace(record=hint)


class Field(NamedTuple):
    shape: Shape
    default: object = REQUIRED

    @property
    def is_required(self) -> bool:
        return self.default is REQUIRED
