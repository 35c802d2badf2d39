"""JSON as pyarrow reads it, and as Python writes it."""

import json
from random import Random
from typing import Literal

import pyarrow as pa
from pyarrow import json as arrow_json

Json = list["Json"] | dict[str, "Json"] | str | float | bool | None


def read_json(behavior: Literal["infer", "ignore", "error"], text: bytes, schema: pa.Schema) -> pa.Table:
    """A schema with no fields stands for none."""
    options = arrow_json.ParseOptions(
        explicit_schema=schema if schema.names else None, newlines_in_values=True, unexpected_field_behavior=behavior
    )
    return arrow_json.read_json(pa.BufferReader(text), parse_options=options)


def write_json(table: pa.Table, seed: int, *, array: bool) -> bytes:
    """The seed picks the style, which nulls are left out and which keys are shuffled."""
    random = Random(seed)
    rows = [varied(row, random) for row in table.to_pylist()]
    encoder = json.JSONEncoder(
        ensure_ascii=random.random() < 0.5,
        indent=random.choice([None, None, 2]),
        separators=random.choice([None, (",", ":"), (" , ", " : ")]),
        default=str,
    )
    between = random.choice(["\n", "\r\n", "\n\n", ""])
    return (encoder.encode(rows) if array else between.join(map(encoder.encode, rows))).encode()


def varied(value: Json, random: Random) -> Json:
    if isinstance(value, list):
        return [varied(element, random) for element in value]
    if not isinstance(value, dict):
        return value
    members = [(key, varied(member, random)) for key, member in value.items()]
    if random.random() < 0.2:
        random.shuffle(members)
    return {key: member for key, member in members if member is not None or random.random() < 0.5}
