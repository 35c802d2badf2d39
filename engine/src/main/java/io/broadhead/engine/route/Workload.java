package io.broadhead.engine.route;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// One kind of work on one kind of value, for which a [Crossovers] table has an entry.
public record Workload(Kind kind, Values values) {
    /// Up to so many groups fit the tables of a GPU's threadgroups.
    public static final int FEW_GROUPS = 1000;

    /// Up to so many rows of a join's held side fit a CPU's cache.
    public static final int SMALL_JOIN = 100_000;

    public static final List<Workload> ALL = Stream.of(Kind.values())
            .flatMap(kind -> switch (kind) {
                case TRANSCENDENTAL -> Stream.of(new Workload(kind, Values.FLOATS));
                case CALENDAR -> Stream.of(new Workload(kind, Values.INTEGERS));
                default -> Stream.of(Values.values()).map(values -> new Workload(kind, values));
            })
            .toList();

    public enum Kind {
        FILTER,
        PROJECTION,
        TRANSCENDENTAL,
        CALENDAR,
        AGGREGATE,
        FEW_GROUPS,
        MANY_GROUPS,
        SORT,
        TOP,
        SMALL_JOIN,
        LARGE_JOIN,
        WINDOW
    }

    /// Decimals, times and dictionary codes count as integers.
    public enum Values {
        INTEGERS,
        FLOATS,
        STRINGS;

        static Values of(DataType type) {
            if (type instanceof DataType.Dictionary) {
                return INTEGERS;
            }
            return Layout.of(type) == Layout.VIEW
                    ? STRINGS
                    : type.decoded() instanceof DataType.Floating ? FLOATS : INTEGERS;
        }
    }

    /// Its name in a table's file and in `explain()`, such as `large join of strings`.
    @Override
    public String toString() {
        return (kind + " of " + values).toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
