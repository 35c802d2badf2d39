/// Writes Parquet. Rows are cut into row groups, and each leaf of each group is one task: its column is shredded into
/// levels and values, which are encoded and compressed a page at a time. The chunks then enter the file in order.
package io.broadhead.io.parquet.write;
