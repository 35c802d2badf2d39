package io.broadhead.property.run;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Lays a case's rows out in memory as its conditions say.
public final class Frames {
    private Frames() {}

    public static DataFrame of(Case query) {
        return of(query.rows(), query.conditions());
    }

    public static DataFrame of(Rows rows, Conditions conditions) {
        return DataFrame.of(IntStream.range(0, rows.schema().size())
                .mapToObj(column -> column(rows, column, conditions))
                .toList());
    }

    private static Series column(Rows rows, int index, Conditions conditions) {
        String name = rows.schema().names().get(index);
        DataType type = rows.schema().dtype(name);
        List<Scalar> values = rows.columns().get(index);
        if (values.isEmpty()) {
            return Series.of(name, type, List.of());
        }
        int size = conditions.chunkRows() == 0 ? values.size() : conditions.chunkRows() + index;
        int margin = conditions.offset();
        List<DataFrame> chunks = new ArrayList<>();
        for (int start = 0; start < values.size(); start += size) {
            int length = Math.min(size, values.size() - start);
            // Real values lie on both sides of the slice, so that reading past either end changes a result.
            List<Object> padded = IntStream.range(start - margin, start + length + margin)
                    .mapToObj(
                            row -> values.get(Math.floorMod(row, values.size())).value())
                    .toList();
            chunks.add(Series.of(name, type, padded).slice(margin, length).toFrame());
        }
        return DataFrame.concat(chunks).column(name);
    }
}
