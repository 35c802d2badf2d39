// What Python's Polars does by default and Node's must be told.
import pl from "nodejs-polars";

/** A JavaScript number would be a float, to which the column beside it would be cast. */
export const integer = (value, type = pl.DataType.Int64) => pl.lit(value).cast(type);

/** Groups in no particular order. */
export const grouped = (frame, keys, ...aggregates) => frame.groupBy(keys, false).agg(...aggregates);
