"""What the requests and results of every job have in common."""

import secrets
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from numbers import Integral
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
    model_validator,
)

from teamsorter_xl.core.errors import InputError


def _as_typed(value: object) -> Decimal:
    if isinstance(value, bool | str) or not hasattr(value, "__float__"):
        raise ValueError("expected a number")
    try:
        return Decimal(str(value))
    except InvalidOperation:  # a fraction, or an array
        raise ValueError("expected a number") from None


def _as_whole(value: object) -> int:
    number = _as_typed(value)
    if not number.is_finite() or number.copy_abs() > 2**63 or number != int(number):
        raise ValueError("expected a whole number")
    return int(number)


def one_or_more(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Number = Annotated[Decimal, Field(allow_inf_nan=True), BeforeValidator(_as_typed)]
"""A number with the digits that it was written with: the float 2.25 is exactly 2.25."""

Numbers = Annotated[tuple[Number, ...], BeforeValidator(one_or_more)]
"""One number or a list of them."""

WholeNumber = Annotated[int, BeforeValidator(_as_whole)]


@contextmanager
def _as_input_error(complaint: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "top level"
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{complaint}: {where}: {reason}") from None


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    # Wrapped so, it is still pydantic's own, and is not called for a request inside another.
    __init__ = _as_input_error("invalid request")(BaseModel.__init__)

    @model_validator(mode="before")
    @classmethod
    def _with_lenient_keys(cls, data: object) -> object:
        """As in Go's JSON, keys match in any letter case, and null is the same as no key."""
        if isinstance(data, cls):
            return data
        if not isinstance(data, Mapping):
            raise ValueError("expected an object")
        for value in data.values():
            if isinstance(value, str):
                value.encode()  # half of a surrogate pair could never be written out
        return {str(key).lower(): value for key, value in data.items() if value is not None}

    @classmethod
    def parse(cls, data: Self | Mapping[str, Any], complaint: str = "invalid request") -> Self:
        with _as_input_error(complaint):
            return cls.model_validate(data)


class StrictRequest(Request):
    """A key that is not known is a mistake."""

    model_config = ConfigDict(extra="forbid")


class ResultModel(BaseModel):
    """Dumps without the fields that do not apply."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_serializer(mode="wrap")
    def _drop_absent(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {
            key: value
            for key, value in dump(self).items()
            if value is not None and (value or key != "is_placeholder")
        }


class JobResult(ResultModel):
    """The whole answer of a job."""

    @property
    @abstractmethod
    def seed(self) -> int: ...

    @abstractmethod
    def summary(self) -> str: ...

    def to_json(self, indent: int | None = 2) -> str:
        return self.model_dump_json(indent=indent)


def settled_seed(seed: object) -> int:
    """The caller's seed as a plain integer, or a new one that is short enough to read out."""
    if seed is None:
        return secrets.randbelow(10**9)
    try:
        return int(seed) if isinstance(seed, Integral) else _as_whole(seed)
    except ValueError:
        raise InputError("seed must be a whole number") from None


def require(rules: Mapping[str, bool]) -> None:
    """`rules` has each message, and whether its rule holds. Refuses with the first that fails."""
    if broken := next((rule for rule, holds in rules.items() if not holds), None):
        raise InputError(broken)
