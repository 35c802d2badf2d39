package io.broadhead.io.json;

import io.broadhead.expr.Schema;
import java.util.List;

/// The columns that the options and the rows read so far give a text.
///
/// @param settled whether all rows were read
/// @param rowBytes the mean length of a row, or 0 if there is none
record Inference(
        Framing framing, List<Shape> columns, Schema schema, List<String> notes, boolean settled, double rowBytes) {}
