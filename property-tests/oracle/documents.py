"""JSON, by Python's reader and writer."""

import json
import re
from collections.abc import Callable, Iterator

import pyarrow as pa

from oracle import arrays, casts, signatures
from oracle.function import Function
from oracle.grammar import Form
from oracle.signatures import Operand
from oracle.values import Value, by_row

Json = str | bool | list["Json"] | dict[str, "Json"] | None

STEP = re.compile(r"(\.\.)?(?:\.?([\w*]+)|\[(-?\d+)\]|\['?([^]']*)'?\])")


class Number(str):
    """A number as it was written."""

    __slots__ = ()


def refuse(text: str) -> None:
    raise ValueError(text)


def read(text: str) -> Json:
    return json.loads(text, parse_int=Number, parse_float=Number, parse_constant=refuse)


def write(value: Json) -> str:
    match value:
        case Number():
            return value
        case list():
            return "[" + ",".join(map(write, value)) + "]"
        case dict():
            return "{" + ",".join(f"{write(key)}:{write(member)}" for key, member in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def as_text(value: Json) -> str | None:
    return value if value is None or isinstance(value, str) else write(value)


def children(value: Json) -> list[Json]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def descendants(value: Json) -> Iterator[Json]:
    yield value
    for child in children(value):
        yield from descendants(child)


def pick(value: Json, name: str, index: str) -> list[Json]:
    if index:
        return value[int(index) :][:1] if isinstance(value, list) and int(index) >= -len(value) else []
    return children(value) if name == "*" else [value[name]] if isinstance(value, dict) and name in value else []


def path_match(texts: pa.Array, path: str) -> pa.Array:
    def rule(text: str) -> str | None:
        try:
            values = [read(text)]
        except ValueError:
            return None
        for descends, name, index, quoted in STEP.findall(path):
            starts = [inner for value in values for inner in descendants(value)] if descends else values
            values = [child for value in starts for child in pick(value, name or quoted, index)]
        return as_text(values[0]) if values else None

    return by_row(rule, pa.string(), texts)


def conform(value: Json, to: pa.DataType) -> object:
    if value is None:
        return None
    if not pa.types.is_nested(to):
        return casts.cast(pa.array([as_text(value)]), to)[0].as_py()
    if isinstance(value, list) and pa.types.is_list(to):
        return [conform(element, to.value_type) for element in value]
    if isinstance(value, dict) and pa.types.is_struct(to):
        return {field.name: conform(value.get(field.name), field.type) for field in to}
    raise ArithmeticError


class Decode(Function):
    """The second operand is a null that gives the result's type."""

    def __call__(self, forms: list[Form], operand: Callable[[Form], Operand], rows: int) -> Value:
        to = arrays.build(forms[1][1], []).type
        return Function(self.rule, lambda texts: self.kernel(texts, to))(forms[:1], operand, rows)


def decode(texts: pa.Array, to: pa.DataType) -> pa.Array:
    def rule(text: str) -> object:
        try:
            return conform(read(text), to)
        except ValueError as error:
            raise ArithmeticError from error

    return by_row(rule, to, texts)


def encodable(operands: list[Operand], rows: int) -> list[Value]:
    value = signatures.typed(operands[0], rows)
    casts.check_exists(value.type, pa.string())
    return [value]


def encode(values: pa.Array) -> pa.Array:
    def rule(text: str) -> str:
        if pa.types.is_floating(values.type):
            return "null" if "n" in text else text if re.search("[.e]", text) else text + ".0"
        bare = pa.types.is_boolean(values.type) or pa.types.is_integer(values.type) or pa.types.is_decimal(values.type)
        return text if bare else write(text)

    return by_row(rule, pa.string(), casts.cast(values, pa.string()))
