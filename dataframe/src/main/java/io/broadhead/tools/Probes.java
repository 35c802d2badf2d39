package io.broadhead.tools;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.engine.route.Workload;
import io.broadhead.engine.route.Workload.Values;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.TimeUnit;
import java.util.EnumMap;
import java.util.Map;

/// A query for each [Workload] of the router, on random rows.
public final class Probes {
    private static final QueryOptions CPU = QueryOptions.defaults().withDevice(Device.CPU);

    /// Values have 13 digits, so that their strings do not fit a view.
    private static final long LEAST_VALUE = 1_000_000_000_000L;

    private static final int FEW_KEYS = 100;
    private static final int ROWS_PER_KEY = 10;

    private final int rows;
    private final Map<Values, DataFrame> tables = new EnumMap<>(Values.class);

    public Probes(int rows) {
        this.rows = rows;
    }

    public LazyFrame query(Workload workload) {
        boolean strings = workload.values() == Values.STRINGS;
        LazyFrame table = table(workload.values()).lazy();
        Expr value = col("value");
        return switch (workload.kind()) {
            case FILTER -> table.select(value).filter(strings ? value.str().contains("77") : value.lt(2 * LEAST_VALUE));
            case PROJECTION ->
                table.select(strings ? value.str().toUppercase() : value.mul(3).add(1));
            case TRANSCENDENTAL -> table.select(value.div(LEAST_VALUE).exp());
            case CALENDAR ->
                table.select(value.cast(DataType.timestamp(TimeUnit.MILLISECOND))
                        .dt()
                        .year());
            case AGGREGATE -> table.select(strings ? value.max() : value.mean());
            case FEW_GROUPS -> table.groupBy("few").agg(len());
            case MANY_GROUPS -> table.groupBy("many").agg(len());
            case SORT -> table.select(value).sort("value");
            case TOP -> table.select(value).sort("value").head(100);
            case SMALL_JOIN -> join(table, "few");
            case LARGE_JOIN -> join(table, "many");
            case WINDOW -> table.select(value.cumMax());
        };
    }

    /// The columns `value`, `few` and `many`, of which the last two are keys.
    public DataFrame table(Values values) {
        return tables.computeIfAbsent(values, _ -> {
            DataType type = switch (values) {
                case INTEGERS -> DataType.INT64;
                case FLOATS -> DataType.FLOAT64;
                case STRINGS -> DataType.STRING;
            };
            Expr value = col("random")
                    .mul(9 * LEAST_VALUE)
                    .floor()
                    .cast(DataType.INT64)
                    .add(LEAST_VALUE);
            return Series.random("random", rows, 1)
                    .toFrame()
                    .lazy()
                    .select(
                            value.cast(type).alias("value"),
                            value.mod(FEW_KEYS).cast(type).alias("few"),
                            value.mod(Math.ceilDiv(rows, ROWS_PER_KEY))
                                    .mul(1_000_003)
                                    .cast(type)
                                    .alias("many"))
                    .collect(CPU);
        });
    }

    private static LazyFrame join(LazyFrame table, String key) {
        DataFrame counts = table.groupBy(key).agg(len()).collect(CPU);
        return table.select(col(key)).join(counts.lazy(), Join.left().on(key));
    }
}
