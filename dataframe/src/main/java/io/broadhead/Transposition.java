package io.broadhead;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.query.Searches;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.lazy.plan.ReshapeChecker;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What [DataFrame#transpose] computes.
final class Transposition {
    private Transposition() {}

    /// A column for each row, with these names.
    static List<Series> of(DataFrame frame, List<String> names) {
        DataType type = ReshapeChecker.commonType("transpose", frame.schema());
        List<Chunk> chunks = frame.columns().stream()
                .flatMap(
                        series -> (series.dtype().equals(type) ? series : series.cast(type)).column().chunks().stream())
                .toList();
        long height = frame.height();
        int width = frame.width();
        Column byRow = Searches.take(
                new Column(type, chunks),
                Column.generate(
                        DataType.INT64,
                        height * width,
                        (out, start, _) ->
                                Arrays.setAll(out.longs(), i -> (start + i) % width * height + (start + i) / width)));
        return IntStream.range(0, names.size())
                .mapToObj(row -> new Series(names.get(row), byRow.slice((long) row * width, width)))
                .toList();
    }

    static DataFrame withHeader(DataFrame frame, String headerName, List<String> names) {
        return DataFrame.of(Stream.concat(
                        Stream.of(Series.of(
                                headerName, DataType.STRING, frame.schema().names())),
                        of(frame, names).stream())
                .toList());
    }

    static List<String> numbered(long rows) {
        return IntStream.range(0, Series.arrayLength(rows))
                .mapToObj(row -> "column_" + row)
                .toList();
    }

    /// A column's values as text, with `null` for a null.
    static List<String> namesIn(Series labels) {
        return labels.toList().stream()
                .map(value -> Scalar.of(labels.dtype(), value).toString())
                .toList();
    }
}
