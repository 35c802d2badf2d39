package io.broadhead.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.aggregate.Accumulator;
import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.aggregate.state.Extreme;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/// What a stage should give, worked out on the JVM one row at a time.
final class RowByRow {
    /// A group's first row and states, in a form that does not depend on how its rows were divided.
    record Group(long first, List<Object> states) {}

    private RowByRow() {}

    static List<List<Object>> project(Stage.Projection stage, Table table) {
        return passing(stage, table)
                .mapToObj(row -> stage.outputs().stream()
                        .map(output -> value(output.term(), lowering(table, row)))
                        .toList())
                .toList();
    }

    static Map<List<Object>, Group> group(Stage.Grouping stage, Table table) {
        AggregatePlan plan = stage.plan();
        Map<List<Object>, Group> groups = new HashMap<>();
        passing(stage, table).forEach(row -> {
            Lowering lowering = lowering(table, row);
            List<Object> states = new ArrayList<>();
            for (Accumulator accumulator : plan.accumulators()) {
                Object operand = ((Op.Constant) accumulator.operand(lowering).kind()).value();
                states.add(
                        operand instanceof Long whole ? BigInteger.valueOf(whole) : (Object) ((Double) operand + 0.0));
            }
            plan.extremes().forEach(extreme -> states.add(value(extreme.term(), lowering)));
            groups.merge(
                    plan.keys().stream().map(key -> value(key, lowering)).toList(),
                    new Group(row, states),
                    (a, b) -> merge(plan, a, b));
        });
        return groups;
    }

    /// Merges a table of partial states. One that has folded no row stands for nothing.
    static Map<List<Object>, Group> merged(AggregatePlan plan, Table partials) {
        int keys = plan.keys().size();
        Map<List<Object>, Group> groups = new HashMap<>();
        for (List<Object> row : Tables.rows(partials)) {
            List<Object> states = new ArrayList<>();
            for (Accumulator accumulator : plan.accumulators()) {
                int at = keys + 1 + plan.offset(accumulator);
                long word = (Long) row.get(at);
                states.add(
                        switch (accumulator.fold()) {
                            case COUNT, MAX -> BigInteger.valueOf(word);
                            case SUM ->
                                BigInteger.valueOf((Long) row.get(at + 1))
                                        .shiftLeft(Long.SIZE)
                                        .add(BigInteger.valueOf(word));
                            case FLOAT_SUM -> Double.valueOf(Double.longBitsToDouble(word));
                        });
            }
            states.addAll(row.subList(keys + 1 + plan.words(), row.size()));
            if (!states.getFirst().equals(BigInteger.ZERO)) {
                groups.merge(
                        row.subList(0, keys), new Group((Long) row.get(keys), states), (a, b) -> merge(plan, a, b));
            }
        }
        return groups;
    }

    private static Group merge(AggregatePlan plan, Group a, Group b) {
        List<Object> states = new ArrayList<>();
        for (Accumulator accumulator : plan.accumulators()) {
            Object x = a.states.get(states.size());
            Object y = b.states.get(states.size());
            states.add(
                    switch (accumulator.fold()) {
                        case COUNT, SUM -> ((BigInteger) x).add((BigInteger) y);
                        case MAX -> ((BigInteger) x).max((BigInteger) y);
                        case FLOAT_SUM -> Double.valueOf((Double) x + (Double) y);
                    });
        }
        for (Extreme extreme : plan.extremes()) {
            Object x = a.states.get(states.size());
            Object y = b.states.get(states.size());
            states.add(x == null || (y != null && (compare(x, y) < 0) == extreme.greatest()) ? y : x);
        }
        return new Group(Math.min(a.first, b.first), states);
    }

    private static int compare(Object x, Object y) {
        return x instanceof String text
                ? Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) y).getBytes(UTF_8))
                : ((BigDecimal) x).compareTo((BigDecimal) y);
    }

    private static LongStream passing(Stage stage, Table table) {
        return LongStream.range(0, table.rows())
                .filter(row -> stage.conditions().stream()
                        .allMatch(condition -> Objects.equals(value(condition, lowering(table, row)), true)));
    }

    private static Lowering lowering(Table table, long row) {
        Graph graph = Graph.wide();
        return new Lowering(
                graph,
                column -> Value.of(
                        graph,
                        Scalar.of(
                                column.type().decoded(),
                                table.column(column.name()).get(row))));
    }

    private static Object value(Term term, Lowering lowering) {
        Value value = lowering.lower(term);
        return value.known(term.type().decoded())
                .orElseThrow(() -> new AssertionError(value.cause()))
                .value();
    }
}
