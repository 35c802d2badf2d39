package io.broadhead;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.stream.Stream;

/// `upsample` as a join of each group's range of times with its rows.
final class Upsampling {
    private Upsampling() {}

    static LazyFrame of(LazyFrame rows, String time, String every, List<String> keys) {
        Schema schema = rows.schema();
        Expr first = col(time).min();
        Expr last = col(time).max();
        Expr range = schema.dtype(time).decoded() instanceof DataType.Days
                ? Exprs.dateRanges(first, last, every)
                : Exprs.datetimeRanges(first, last, every);
        if (keys.isEmpty()) {
            return filled(rows.select(range), rows, time, List.of(col(time)), schema);
        }
        // Null is a key of groups and not of joins, so each group is known by its first row.
        String group = Stream.iterate("group", name -> name + "_")
                .filter(name -> !schema.contains(name))
                .findFirst()
                .orElseThrow();
        LazyFrame numbered =
                rows.withRowIndex(group).withColumns(col(group).min().over(keys));
        LazyFrame ranges = numbered.groupBy(keys.stream().map(Exprs::col).toList())
                .agg(col(group).min(), range);
        return filled(ranges, numbered.drop(keys.toArray(String[]::new)), time, List.of(col(group), col(time)), schema);
    }

    private static LazyFrame filled(LazyFrame ranges, LazyFrame rows, String time, List<Expr> on, Schema schema) {
        return ranges.explode(time)
                .dropNulls(time)
                .join(rows, Join.left().on(on.toArray(Expr[]::new)))
                .select(schema.names().stream().map(Exprs::col).toList());
    }
}
