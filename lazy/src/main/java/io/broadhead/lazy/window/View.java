package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNullElse;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.StructFunctions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which of a group's rows an expression has values for, and in what order: all of them, after some
/// filters, sorts and slices.
///
/// Rows never move to make a view. It becomes a condition and sort keys, which aggregates and window
/// functions take. One that needs more rows than there are has them appended, and its condition selects those.
public sealed interface View {
    enum All implements View {
        ROWS
    }

    record Filtered(View parent, Expr condition) implements View {}

    record Sorted(View parent, List<SortKey> keys) implements View {}

    record Reversed(View parent) implements View {}

    /// A negative offset counts from the end.
    record Sliced(View parent, long offset, long length) implements View {}

    /// A view whose rows are added to the group's own.
    sealed interface Made extends View {}

    /// As many rows as a single value says.
    record Counted(Expr count) implements Made {}

    /// A row for each element of some lists.
    record Exploded(Expr lists) implements Made {}

    /// Whether an expression has one value for the whole group. It costs less than finding the view.
    static boolean isSingle(Expr expr) {
        if (!(expr instanceof Compound call)) {
            return of(expr) == null;
        }
        return call.head() instanceof Compound.Aggregate
                || (!(call.head() instanceof Compound.Window)
                        && call.arguments().stream().allMatch(View::isSingle));
    }

    /// An expression's view, or all rows if it has one value.
    static View orAll(Expr expr) {
        return requireNonNullElse(of(expr), All.ROWS);
    }

    /// An expression's view, or null if it has one value for the whole group.
    static @Nullable View of(Expr expr) {
        if (!(expr instanceof Compound compound)) {
            return expr instanceof Expr.Col || expr instanceof ColumnSelector || expr instanceof Expr.Data
                    ? All.ROWS
                    : null;
        }
        return switch (compound.head()) {
            case Compound.Aggregate _ -> null;
            case Compound.Window window ->
                Rewrites.of(compound, window).map(View::orAll).orElseGet(() -> of(window, compound.arguments()));
            default ->
                StructFunctions.selectsFields(compound)
                        ? of(compound.arguments().getFirst())
                        : shared(compound.arguments());
        };
    }

    private static View of(Compound.Window head, List<Expr> arguments) {
        if (head.function() == WindowFunction.OVER || arguments.isEmpty()) {
            return All.ROWS;
        }
        Expr self = arguments.getFirst();
        return switch (head.function()) {
            case GATHER, TAKE -> orAll(arguments.getLast());
            case EXPLODE -> new Exploded(self);
            default ->
                MadeRows.count(head, arguments) instanceof Expr count
                        ? count.equals(Exprs.len()) ? All.ROWS : new Counted(count)
                        : within(orAll(self), head, arguments);
        };
    }

    private static View within(View parent, Compound.Window head, List<Expr> arguments) {
        Expr self = arguments.getFirst();
        return switch (head.function()) {
            case FILTER -> new Filtered(parent, arguments.getLast());
            case DROP_NULLS -> new Filtered(parent, self.isNotNull());
            case UNIQUE -> new Filtered(parent, self.isFirstDistinct());
            case REVERSE -> new Reversed(parent);
            case SORT -> new Sorted(parent, List.of(new SortKey(self, head.order())));
            case SORT_BY ->
                new Sorted(parent, arguments.stream().skip(1).map(SortKey::of).toList());
            case SLICE ->
                new Sliced(
                        parent, head.options().integer("offset"), head.options().integer("length"));
            default -> parent;
        };
    }

    /// The view in which expressions are set side by side, or null if each has one value. It is the longest
    /// that shows without data.
    static @Nullable View shared(List<Expr> exprs) {
        View best = null;
        for (Expr expr : exprs) {
            View view = of(expr);
            best = view != null && (best == null || view.precedence() < best.precedence()) ? view : best;
        }
        return best;
    }

    private int precedence() {
        return switch (this) {
            case All _ -> 0;
            case Sorted(View parent, var _) -> Math.max(1, parent.precedence());
            case Reversed(View parent) -> Math.max(1, parent.precedence());
            case Filtered(View parent, var _) -> Math.max(2, parent.precedence());
            case Sliced(var _, var _, long length) -> length > 1 ? 2 : 3;
            case Made made -> made.equals(new Counted(Exprs.lit(1))) ? 3 : 2;
        };
    }

    /// Whether the rows that it has are in their own order.
    default boolean keepsOrder() {
        return switch (this) {
            case All _ -> true;
            case Filtered(View parent, var _) -> parent.keepsOrder();
            case Sliced(View parent, var _, var _) -> parent.keepsOrder();
            case Sorted _, Reversed _, Made _ -> false;
        };
    }

    /// Whether each of an expression's values depends on its own row alone.
    static boolean isRowWise(Expr expr) {
        return !(expr instanceof Compound compound)
                || (!(compound.head() instanceof Compound.Aggregate || compound.head() instanceof Compound.Window)
                        && compound.arguments().stream().allMatch(View::isRowWise));
    }
}
