package io.broadhead.property.relational;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Lists;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// An as-of join on a column that both sides have. DuckDB's own breaks ties at will, so the SQL ranks every
/// candidate.
///
/// @param tolerance in nanoseconds for times
record AsOfJoined(
        String time,
        List<String> by,
        AsOfJoined.Direction direction,
        OptionalLong tolerance,
        boolean exact,
        String suffix)
        implements Operator {
    enum Direction {
        BACKWARD,
        FORWARD,
        NEAREST
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        Join.AsOf join = Join.asOf(time).allowExactMatches(exact).suffix(suffix);
        if (!by.isEmpty()) {
            join = join.by(by.getFirst(), by.stream().skip(1).toArray(String[]::new));
        }
        if (tolerance.isPresent()) {
            join = Kind.of(time) == Kind.TIME
                    ? join.tolerance(Duration.ofNanos(tolerance.getAsLong()))
                    : join.tolerance(tolerance.getAsLong());
        }
        return inputs.getFirst()
                .join(
                        inputs.getLast(),
                        switch (direction) {
                            case BACKWARD -> join.backward();
                            case FORWARD -> join.forward();
                            case NEAREST -> join.nearest();
                        });
    }

    @Override
    public String sql(List<Input> inputs) {
        Schema left = inputs.getFirst().schema();
        Schema right = inputs.getLast().schema();
        boolean floats =
                Stream.of(left, right).anyMatch(side -> side.dtype(time).decoded() instanceof DataType.Floating);
        Object[] times = Stream.of("l.", "r.")
                .map(side -> side + time + (floats ? "::DOUBLE" : "::DECIMAL(30, 2)"))
                .toArray();
        String distance = "CASE WHEN %1$s = %2$s THEN 0 ELSE abs(%1$s - %2$s) END".formatted(times);
        String side = switch (direction) {
            case BACKWARD -> "%2$s <= %1$s";
            case FORWARD -> "%2$s >= %1$s";
            case NEAREST -> "%1$s IS NOT NULL AND %2$s IS NOT NULL";
        };
        String candidate =
                (side + (exact ? "" : " AND %1$s <> %2$s") + (floats ? " AND NOT isnan(%1$s) AND NOT isnan(%2$s)" : ""))
                                .formatted(times)
                        + (tolerance.isPresent() ? " AND " + distance + " <= " + tolerance.getAsLong() : "");
        // Looking back takes the latest time and its last row, and looking forward the earliest and its first.
        String back = direction == Direction.FORWARD ? "false" : "%2$s <= %1$s".formatted(times);
        String best =
                "%1$s, CASE WHEN %2$s THEN 0 ELSE 1 END, CASE WHEN %2$s THEN -%3$s ELSE %3$s END, CASE WHEN %2$s THEN -r._p ELSE r._p END"
                        .formatted(distance, back, times[1]);
        List<String> dropped = Stream.concat(Stream.of(time), by.stream()).toList();
        return "%s, l._p FROM %s l LEFT JOIN %s r ON %s AND %s QUALIFY rank() OVER (PARTITION BY l._p ORDER BY %s) = 1"
                .formatted(
                        Pairing.select(new Pairing(left, right, keys(dropped), suffix).scope()),
                        inputs.getFirst().table(),
                        inputs.getLast().table(),
                        new Pairing(left, right, keys(by), suffix).equalKeys(),
                        candidate,
                        best);
    }

    /// Times are compared in one word, and one that does not fit it exactly raises.
    @Override
    public Stream<String> failing(List<Input> inputs) {
        List<DataType> types = inputs.stream()
                .map(input -> input.schema().dtype(time).decoded())
                .distinct()
                .toList();
        boolean converted =
                Kind.of(time) == Kind.NUMBER && (types.size() > 1 || types.getFirst() instanceof DataType.Decimal);
        return inputs.stream()
                .filter(_ -> converted)
                .map(input -> "SELECT 1 FROM %s WHERE abs(%s::DOUBLE) >= pow(2, 53)".formatted(input.table(), time));
    }

    private static List<Pairing.Key> keys(List<String> names) {
        return names.stream()
                .map(name -> new Pairing.Key(Formula.column(name), Formula.column(name)))
                .toList();
    }

    /// The right's order chooses among equal times.
    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return inputs.getLast().isOrdered();
    }

    @Override
    public Stream<Operator> simpler() {
        return Stream.concat(
                Lists.shorter(by, 0).map(fewer -> new AsOfJoined(time, fewer, direction, tolerance, exact, suffix)),
                tolerance.stream()
                        .mapToObj(_ -> new AsOfJoined(time, by, direction, OptionalLong.empty(), exact, suffix)));
    }

    @Override
    public String label() {
        return direction.name();
    }
}
