package io.broadhead.lazy.window;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Plans the window functions that make rows, or that move values by index.
final class PositionLowering {
    private final PartitionScope scope;
    private final View view;
    private final List<Expr> arguments;
    private final Compound.Window head;
    private final WindowCalls calls;

    /// `view` is that of the call's results.
    PositionLowering(PartitionScope scope, View view, Compound call, Compound.Window head) {
        this.scope = scope;
        this.view = view;
        this.arguments = call.arguments();
        this.head = head;
        this.calls = scope.functions(view, Binder.abbreviated(call));
    }

    Term range() {
        Term steps = Catalog.call(
                "mul", scope.index(view), Selection.constant(head.options().integer("step")));
        // The product may wrap, but the sum lies between the ends.
        return Catalog.call("add", asInt64(scope.bind(arguments.getFirst(), view)), steps);
    }

    Term gather() {
        boolean gathers = head.function() == WindowFunction.GATHER;
        return take(
                asInt64(scope.bind(arguments.getLast(), view)),
                new WindowOp.Indexing(gathers, gathers && head.options().flag("null_on_oob")));
    }

    Term sample() {
        Term rows = scope.bind(arguments.getFirst().len(), view);
        return take(calls.pass(head, DataType.INT64, List.of(rows)), WindowOp.Indexing.STRICT);
    }

    Term inversePermutation() {
        View source = View.orAll(arguments.getFirst());
        Term indices = scope.select(source).guard(asInt64(scope.bind(arguments.getFirst(), source)));
        return across(
                new WindowOp.Invert(), DataType.INT32, List.of(indices, scope.position(source), scope.position(view)));
    }

    /// The first argument's values at indices that are in this view.
    private Term take(Term unguarded, WindowOp.Indexing rule) {
        Term indices = calls.rows().guard(unguarded);
        // In any other view an index's row is not that of its partition.
        boolean placed = !rule.lenient() && !view.equals(View.All.ROWS);
        List<Term> places = placed ? List.of(scope.index(view)) : List.of();
        if (arguments.getFirst() instanceof Expr.Data(ColumnLiteral series)) {
            return calls.hidden()
                    .window(
                            new HiddenColumns.Request(
                                    new WindowOp.Take(series, rule, placed),
                                    series.dtype(),
                                    List.of(),
                                    Stream.concat(Stream.of(indices), places.stream())
                                            .toList(),
                                    List.of(),
                                    false),
                            calls.label());
        }
        View source = View.orAll(arguments.getFirst());
        Selection rows = scope.select(source);
        Term values = scope.bind(arguments.getFirst(), source);
        Term safe = values.canFail() ? rows.guard(values) : values;
        List<Term> operands = new ArrayList<>(List.of(safe, indices));
        if (rows.mask() != null || !rows.order().isEmpty()) {
            operands.add(scope.position(source));
        }
        operands.addAll(places);
        Term taken = across(new WindowOp.Take(null, rule, placed), safe.type(), operands);
        return safe.type().equals(values.type()) ? taken : Casts.explicit(taken, values.type(), true);
    }

    /// A function that sees the rows of every view of a partition.
    private Term across(WindowOp op, DataType type, List<Term> operands) {
        return calls.hidden()
                .window(
                        new HiddenColumns.Request(op, type, calls.rows().keys(), operands, List.of(), false),
                        calls.label());
    }

    static Term asInt64(Term integer) {
        return Casts.explicit(integer, DataType.INT64, true);
    }
}
