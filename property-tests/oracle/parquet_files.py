"""Has pyarrow read a Parquet file and write it again, and holds the file's statistics against those that it finds."""

import math

import pyarrow as pa
import pyarrow.parquet as pq

MOST_BOUND_BYTES = 64
INFINITIES = {math.inf, -math.inf, b"\x00\x7c", b"\x00\xfc"}


def rewritten(body: bytes) -> bytes:
    """The same row groups, as pyarrow writes them."""
    ours = pq.ParquetFile(pa.BufferReader(body), page_checksum_verification=True)
    sink = pa.BufferOutputStream()
    # The bounds that it finds for a nested dictionary take in entries that do not occur.
    with pq.ParquetWriter(sink, ours.schema_arrow, use_dictionary=False, store_decimal_as_integer=True) as writer:
        for group in range(ours.num_row_groups):
            table = ours.read_row_group(group)
            table.validate(full=True)
            writer.write_table(table)
    theirs = pq.read_metadata(pa.BufferReader(sink.getvalue()))
    for group in range(ours.num_row_groups):
        for leaf in range(theirs.num_columns):
            stated = ours.metadata.row_group(group).column(leaf).statistics
            found = theirs.row_group(group).column(leaf).statistics
            if stated is None or found is None:
                continue
            # Within a list, it counts an empty one as a null for some types and not for others.
            counted = stated.null_count == found.null_count or theirs.schema.column(leaf).max_repetition_level > 0
            if not (counted and bounds_agree(stated, found)):
                raise ValueError(f"leaf {leaf} of row group {group} has {stated.to_dict()}, not {found.to_dict()}")
    return sink.getvalue().to_pybytes()


def bounds_agree(stated: pq.Statistics, found: pq.Statistics) -> bool:
    """Floats have no bounds beside a NaN, and long values have shortened ones."""
    floating = stated.physical_type in {"FLOAT", "DOUBLE"} or str(stated.logical_type) == "Float16"
    if not stated.has_min_max:
        return floating or not found.has_min_max
    if floating and stated.min_raw == stated.max_raw and stated.min_raw in INFINITIES:
        # Its search starts from the greatest finite floats, so one of its bounds stays there.
        return stated.min_raw in {found.min_raw, found.max_raw}
    if stated.logical_type.type == "DECIMAL":
        return (stated.min, stated.max) == (found.min, found.max)
    if stated.physical_type == "BYTE_ARRAY" and max(len(found.min_raw), len(found.max_raw)) > MOST_BOUND_BYTES:
        return stated.min_raw <= found.min_raw and stated.max_raw >= found.max_raw
    return repr((stated.min_raw, stated.max_raw)) == repr((found.min_raw, found.max_raw))
