package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.WindowOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Binds any expression to a row-wise term, given the partitions within which it works.
///
/// A term in a [View] has, at each row that the view selects, the value for that row's place in the view.
public final class PartitionScope {
    private record Bound(Expr expr, View view) {}

    private final HiddenColumns hidden;
    private final Selection rows;
    private final Map<View, Selection> selections = new HashMap<>();
    private final Map<Bound, Term> windows = new HashMap<>();

    private final MadeRows made;

    /// What the user wrote, while the expression that defines it is being bound.
    private @Nullable String written;

    public PartitionScope(HiddenColumns hidden, Selection rows) {
        this(hidden, rows, false);
    }

    /// With `nested`, only the partitions that hold some of `rows` are wanted.
    private PartitionScope(HiddenColumns hidden, Selection rows, boolean nested) {
        this.hidden = hidden;
        this.rows = rows;
        this.made = new MadeRows(this, hidden, rows, nested);
    }

    public Term bind(Expr expr, View view) {
        return Binder.bind(expr, new Leaves(view));
    }

    /// Binds a key or a condition that goes with the values of a view. If the view only drops rows, a whole
    /// column is read at the rows that are left.
    Term bindBeside(Expr expr, View view) {
        return bind(expr, view.keepsOrder() && View.All.ROWS.equals(View.of(expr)) ? View.All.ROWS : view);
    }

    /// An aggregate of each partition.
    private Reduction reduction(Compound.Aggregate head, List<Expr> arguments) {
        View view = requireNonNullElse(View.shared(arguments), View.All.ROWS);
        return select(view)
                .restrict(Reduction.of(
                        head,
                        arguments.stream().map(argument -> bind(argument, view)).toList()));
    }

    /// Binds an aggregate in a scope: through others where it is written as those, and else by `direct`.
    public Term aggregate(
            Compound.Aggregate head, List<Expr> arguments, Binder.Scope scope, Function<Reduction, Term> direct) {
        if (head.function() != Aggregation.REQUIRE && View.shared(arguments) == null) {
            arguments.forEach(argument -> checkNotReduced(head.function().symbol(), argument));
        }
        if (head.function() == Aggregation.INDEX || head.function() == Aggregation.INDEX_OF) {
            checkAlike(head.function().symbol(), "eq", arguments, argument -> termOf(argument, scope));
        }
        return AggregateRewrites.of(
                        head,
                        arguments,
                        argument -> termOf(argument, scope).type().decoded())
                .map(rewritten -> Binder.bind(rewritten, scope))
                .orElseGet(() -> direct.apply(reduction(head, arguments)));
    }

    private Term termOf(Expr expr, Binder.Scope ofSingleValues) {
        return View.of(expr) instanceof View view ? bind(expr, view) : Binder.bind(expr, ofSingleValues);
    }

    /// Refuses, in a function's own name, a first and a last argument that the row-wise function `by` cannot join.
    private static void checkAlike(String function, String by, List<Expr> arguments, Function<Expr, Term> binding) {
        List<Operand> pair = Stream.of(arguments.getFirst(), arguments.getLast())
                .map(Expr::unaliased)
                .map(argument -> switch (argument) {
                    case Expr.Data(ColumnLiteral series)
                    when series.length() != 1 -> new Operand(new Term.Column(series.name(), series.dtype()), false);
                    case Expr.WholeNumber _, Expr.RealNumber _, Expr.Null _ ->
                        new Operand(binding.apply(argument), true);
                    default -> new Operand(binding.apply(argument), false);
                })
                .toList();
        if (Catalog.named(by).types().resolver().apply(pair).isEmpty()) {
            throw new InvalidQueryException(
                    function + " takes values of one kind, but " + Binder.abbreviated(arguments.getFirst()) + " is "
                            + pair.getFirst().type() + " and " + Binder.abbreviated(arguments.getLast()) + " is "
                            + pair.getLast().type());
        }
    }

    private static void checkNotReduced(String function, Expr argument) {
        if (View.isSingle(argument) && !View.isRowWise(argument)) {
            throw new InvalidQueryException(
                    function + " takes many values, but " + argument + " is already reduced to one");
        }
    }

    /// The least of a term's values in each row's partition.
    public Term least(Term values) {
        return hidden.total(rows.keys(), rows.restrict(Reduction.of(Aggregation.MIN, values)));
    }

    /// The rows of a view.
    public Selection select(View view) {
        Selection known = selections.get(view);
        if (known == null) {
            known = switch (view) {
                case View.All _ -> rows;
                case View.Filtered(View parent, Expr condition) ->
                    select(parent).where(condition(condition, parent));
                case View.Sorted(View parent, List<SortKey> keys) ->
                    select(parent).sortedBy(sortKeys(keys, parent));
                case View.Reversed(View parent) ->
                    select(parent)
                            .unordered()
                            .sortedBy(List.of(new Reduction.Key(position(parent), SortOrder.DESCENDING)));
                case View.Sliced slice -> select(slice.parent()).where(isWithin(slice));
                case View.Made added -> made.of(added).rows();
            };
            selections.put(view, known);
        }
        return known;
    }

    /// Binds the condition of a filter.
    public Term condition(Expr predicate, View view) {
        return checkedCondition(predicate, bindBeside(predicate, view));
    }

    static Term checkedCondition(Expr predicate, Term condition) {
        if (!condition.type().decoded().equals(DataType.BOOLEAN)) {
            throw new InvalidQueryException("a filter takes a Boolean, but " + predicate + " is " + condition.type());
        }
        return condition;
    }

    List<Reduction.Key> sortKeys(List<SortKey> keys, View view) {
        return keys.stream()
                .map(key -> new Reduction.Key(select(view).guard(bindBeside(key.expr(), view)), key.order()))
                .toList();
    }

    /// A slice from the end is a range of the positions counted from there.
    private Term isWithin(View.Sliced slice) {
        boolean fromEnd = slice.offset() < 0;
        long offset = Math.clamp(slice.offset(), -Long.MAX_VALUE, Frame.UNBOUNDED);
        long skipped = fromEnd ? Math.max(0, -offset - slice.length()) : offset;
        long last = fromEnd ? -offset : offset + Math.min(slice.length(), Frame.UNBOUNDED);
        Term position = functions(slice.parent(), "the position").rowNumber(select(slice.parent()), fromEnd);
        return Catalog.call(
                "and",
                Catalog.call("gt", position, new Term.Constant(Scalar.of(DataType.INT64, skipped))),
                Catalog.call("le", position, new Term.Constant(Scalar.of(DataType.INT64, last))));
    }

    /// Each row's place in a view from 1, and null if it has none.
    Term position(View view) {
        if (view instanceof View.Counted) {
            return select(view).guard(Catalog.call("add", index(view), Selection.constant(1)));
        }
        return select(view).guard(functions(view, "the position").rowNumber(select(view), false));
    }

    /// The i64 place from 0 of each row of a view.
    Term index(View view) {
        return view instanceof View.Counted counted
                ? made.of(counted).index()
                : Catalog.call("sub", position(view), Selection.constant(1));
    }

    /// The window functions of a view. `label` says what the user wrote.
    public WindowCalls functions(View view, String label) {
        return new WindowCalls(hidden, select(view), requireNonNullElse(written, label));
    }

    private Term window(Compound call, Compound.Window head, View view) {
        List<Expr> arguments = call.arguments();
        if (head.function() != WindowFunction.OVER) {
            checkArguments(head, arguments);
        }
        if (Rewrites.of(call, head).orElse(null) instanceof Expr rewritten) {
            return defined(call, rewritten, view);
        }
        return switch (head.function()) {
            case INT_RANGE -> new PositionLowering(this, view, call, head).range();
            case GATHER, TAKE -> new PositionLowering(this, view, call, head).gather();
            case SHUFFLE, SAMPLE, SAMPLE_FRACTION -> new PositionLowering(this, view, call, head).sample();
            case INVERSE_PERMUTATION -> new PositionLowering(this, view, call, head).inversePermutation();
            case REPEAT -> {
                var _ = select(view);
                yield bind(arguments.getFirst(), view);
            }
            case EXPLODE -> {
                MadeRows.Made elements = made.of((View.Made) view);
                yield Catalog.call("list_element", requireNonNull(elements.lists()), elements.index());
            }
            case OVER -> over(arguments.getFirst(), arguments.subList(1, arguments.size()));
            case ORDER_BY ->
                throw new InvalidQueryException(call + " is a sort key, and belongs in over, sort_by or a rank");
            case FILTER, DROP_NULLS, UNIQUE, REVERSE, SORT, SORT_BY, SLICE -> {
                var _ = select(view);
                yield bind(arguments.getFirst(), requireNonNullElse(View.of(arguments.getFirst()), View.All.ROWS));
            }
            default -> new WindowLowering(this, view, call, head).term();
        };
    }

    private void checkArguments(Compound.Window head, List<Expr> arguments) {
        String function = head.function().symbol();
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.get(i);
            Accepted kind = Accepted.of(head, i);
            if (Accepted.isSingle(head.function(), i) && !View.isSingle(argument)) {
                throw new InvalidQueryException(
                        function + " takes a single value, but " + Binder.abbreviated(argument) + " has many");
            }
            if (i == 0 && !Accepted.mayStartWithSingle(head.function())) {
                checkNotReduced(function, argument);
            }
            if (argument instanceof Expr.Data(ColumnLiteral series)) {
                kind.check(function, argument, series.dtype());
            } else if (!SortKey.isOrderBy(argument) && !(argument instanceof Expr.Null)) {
                kind.check(
                        function, argument, bind(argument, View.orAll(argument)).type());
            }
        }
        if (arguments.size() > 1 && Accepted.mixesValues(head.function())) {
            checkAlike(function, "coalesce", arguments, argument -> bind(argument, View.orAll(argument)));
        }
    }

    /// Binds the expression that defines a call, whose steps and errors bear the call's name.
    private Term defined(Compound call, Expr definition, View view) {
        String outer = written;
        written = requireNonNullElse(outer, Binder.abbreviated(call));
        try {
            return bind(definition, view);
        } finally {
            written = outer;
        }
    }

    private Term over(Expr inner, List<Expr> keys) {
        List<Term> partitionBy = keys.stream()
                .filter(key -> !SortKey.isOrderBy(key))
                .map(key -> bind(key, View.All.ROWS))
                .toList();
        List<SortKey> orderBy =
                keys.stream().filter(SortKey::isOrderBy).map(SortKey::of).toList();
        // A copy is no row of this scope, and must still have its original's keys.
        Selection split = rows.split(partitionBy, hidden.allowsCopies() ? hidden::pinned : UnaryOperator.identity());
        return new PartitionScope(hidden, split.sortedBy(sortKeys(orderBy, View.All.ROWS)), true)
                .bind(inner, View.All.ROWS);
    }

    private Term aligned(Expr expr, Term term, View from, View to) {
        if (from.equals(to)) {
            return term;
        }
        List<Term> operands = List.of(select(from).guard(term), position(from), position(to));
        return hidden.window(
                new HiddenColumns.Request(
                        new WindowOp.Align(), term.type().decoded(), rows.keys(), operands, List.of(), false),
                Binder.abbreviated(expr));
    }

    /// What the leaves of a row-wise expression mean in one view.
    private final class Leaves implements PlanScope {
        private final View view;

        Leaves(View view) {
            this.view = view;
        }

        @Override
        public Term column(String name) {
            return aligned(Exprs.col(name), hidden.column(name), View.All.ROWS, view);
        }

        @Override
        public Term data(ColumnLiteral column) {
            return aligned(Exprs.col(column.name()), hidden.series(column), View.All.ROWS, view);
        }

        @Override
        public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
            return PartitionScope.this.aggregate(
                    head, arguments, this, reduction -> hidden.total(rows.keys(), reduction));
        }

        @Override
        public Term window(Compound call, Compound.Window head) {
            Bound bound = new Bound(call, view);
            Term term = windows.get(bound);
            if (term == null) {
                View own = requireNonNull(View.of(call));
                term = aligned(call, PartitionScope.this.window(call, head, own), own, view);
                windows.put(bound, term);
            }
            return term;
        }
    }
}
