package io.broadhead.gpu.operator;

import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Text;
import java.util.List;

/// A column that a [Projection] is computing.
///
/// @param texts what its views point into, which grows as [Rooms] makes more
record ComputedColumn(NewColumn column, List<Text> texts) {
    static Argument columnsOf(List<ComputedColumn> results) {
        return Argument.array(results.stream().map(ComputedColumn::column).toList());
    }

    /// What must outlive the scratch with which they were computed.
    static Argument textsOf(List<ComputedColumn> results) {
        return Argument.struct(
                results.stream().flatMap(result -> result.texts.stream()).toList());
    }
}
