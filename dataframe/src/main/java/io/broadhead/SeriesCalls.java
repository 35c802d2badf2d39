package io.broadhead;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.query.Engine;
import io.broadhead.engine.query.Prepared;
import io.broadhead.engine.query.Settings;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// Runs the expression that a method of [Series] stands for.
///
/// On few rows, planning costs many times what the work does. So a call that is made again, with columns of the same
/// names and types, is planned once and kept.
final class SeriesCalls {
    private static final int MOST_KEPT = 256;
    private static final int MOST_NODES = 32;

    /// By each call's nodes. A call that has been made only once has no plan yet.
    private static final Map<List<Object>, Optional<Prepared>> KEPT = new ConcurrentHashMap<>();

    private final Series self;
    private final List<Object> nodes = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    private SeriesCalls(Series self) {
        this.self = self;
    }

    /// The column that an expression of `self`, under its own name, gives.
    static Column run(Series self, Expr call) {
        SeriesCalls shape = new SeriesCalls(self);
        if (Thread.currentThread().isInterrupted()
                || !shape.add(self)
                || !shape.add(call)
                || Settings.mayUseGpu(shape.columns)) {
            return query(self, call);
        }
        Optional<Prepared> kept = KEPT.get(shape.nodes);
        if (kept != null && kept.isPresent() && kept.get().run(shape.columns) instanceof Column result) {
            return result;
        }
        Column result = query(self, call);
        if (KEPT.size() >= MOST_KEPT) {
            KEPT.clear();
        }
        KEPT.put(shape.nodes, kept == null ? Optional.empty() : kept.or(() -> shape.prepare(call)));
        return result;
    }

    /// What a call gives, for which the CPU has a shorter way than its plan. The plan runs if a GPU gets part of it.
    static Column run(Series self, Expr call, Supplier<Column> onCpu) {
        if (!Settings.mayUseGpu(List.of(self.column()))
                || !Engine.usesGpu(self.toFrame().lazy().select(call).step(), Settings.defaults())) {
            return onCpu.get();
        }
        try {
            return query(self, call);
        } catch (ComputeException _) {
            // The two ways word an error differently, and its words must not depend on the device.
            return onCpu.get();
        }
    }

    private static Column query(Series self, Expr call) {
        return self.toFrame()
                .select(call.alias(self.name()))
                .columns()
                .getFirst()
                .column();
    }

    /// Lists an expression's nodes with its series left out, and tells whether a plan could stand for it.
    private boolean add(Expr expr) {
        return nodes.size() < MOST_NODES
                && switch (expr) {
                    case Compound call -> {
                        boolean listed = nodes.add(call.head())
                                && nodes.add(call.arguments().size());
                        for (Expr argument : call.arguments()) {
                            listed = listed && add(argument);
                        }
                        yield listed;
                    }
                    case Expr.Data(ColumnLiteral literal) ->
                        literal instanceof Series other && other.length() == self.length() && add(other);
                    case ColumnSelector _ -> false;
                    // Equal literals may be NaNs of different signs.
                    case Expr.RealNumber(double value) -> !Double.isNaN(value) && nodes.add(expr);
                    case Expr.Typed(Scalar value) ->
                        !(value.dtype() instanceof DataType.Nested
                                        || (value.value() instanceof Number number
                                                && Double.isNaN(number.doubleValue())))
                                && nodes.add(expr);
                    default -> nodes.add(expr);
                };
    }

    private boolean add(Series series) {
        return series.length() > 0
                && nodes.add(series.name())
                && nodes.add(series.dtype())
                && columns.add(series.column());
    }

    /// Nothing where a series is not an operand of each row.
    private Optional<Prepared> prepare(Expr call) {
        List<Series> inputs = new ArrayList<>(List.of(withoutRows(self, self.name())));
        Expr overColumns = withColumns(call, inputs);
        try {
            DataFrame table = DataFrame.of(inputs);
            return Optional.of(new Prepared(
                    table.schema(),
                    table.lazy().select(overColumns.alias(self.name())).step()));
        } catch (InvalidQueryException _) {
            return Optional.empty();
        }
    }

    private static Expr withColumns(Expr expr, List<Series> inputs) {
        if (expr instanceof Expr.Data(ColumnLiteral series)) {
            inputs.add(withoutRows(
                    series,
                    Output.freshName(
                            series.name(), inputs.stream().map(Series::name).toList())));
            return Exprs.col(inputs.getLast().name()).alias(series.name());
        }
        return expr instanceof Compound call
                ? new Compound(
                        call.head(),
                        call.arguments().stream()
                                .map(argument -> withColumns(argument, inputs))
                                .toList())
                : expr;
    }

    private static Series withoutRows(ColumnLiteral series, String name) {
        return new Series(name, new Column(series.dtype(), List.of()));
    }
}
