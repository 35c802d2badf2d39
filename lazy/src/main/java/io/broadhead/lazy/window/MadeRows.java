package io.broadhead.lazy.window;

import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Adds to one scope's partitions the rows of a view that has its own, as copies of rows that are there.
public final class MadeRows {
    private static final int FRACTION_DIGITS = 18;

    /// @param index each row's number among the copies of its original
    /// @param lists for an exploded view, the list whose element each row holds
    record Made(Selection rows, Term index, @Nullable Term lists) {}

    private final PartitionScope scope;
    private final HiddenColumns hidden;
    private final Selection rows;
    private final boolean skipsEmpty;
    private final Map<View, Made> made = new HashMap<>();

    /// With `skipsEmpty`, a partition that has none of `rows` gets no copies.
    MadeRows(PartitionScope scope, HiddenColumns hidden, Selection rows, boolean skipsEmpty) {
        this.scope = scope;
        this.hidden = hidden;
        this.rows = rows;
        this.skipsEmpty = skipsEmpty;
    }

    /// How many rows a call has, if a single value says.
    static @Nullable Expr count(Compound.Window head, List<Expr> arguments) {
        FunctionOptions options = head.options();
        Expr first = arguments.getFirst();
        Expr last = arguments.getLast();
        return switch (head.function()) {
            case REPEAT -> last;
            case INT_RANGE ->
                first.equals(Exprs.lit(0)) && options.integer("step") == 1
                        ? last
                        : first.cast(DataType.INT64)
                                .sub(last.cast(DataType.INT64))
                                .floorDiv(options.integer("step"))
                                .neg();
            case SAMPLE -> Exprs.lit(options.integer("n"));
            // The fraction is read by its shortest text, as the verb reads it.
            case SAMPLE_FRACTION ->
                first.len()
                        .mul(BigDecimal.valueOf(options.number("fraction"))
                                .setScale(FRACTION_DIGITS, RoundingMode.DOWN))
                        .floorDiv(1);
            case INVERSE_PERMUTATION ->
                options.integer("max_index") < 0
                        ? null
                        : Exprs.lit(options.integer("max_index")).add(1);
            default -> null;
        };
    }

    /// Whether planning any of these expressions adds rows.
    public static boolean areNeeded(List<Expr> exprs) {
        return areNeeded(exprs, new HashSet<>());
    }

    private static boolean areNeeded(List<Expr> exprs, Set<Expr> seen) {
        for (Expr expr : exprs) {
            if (expr instanceof Compound call
                    && (call.head() instanceof Compound.Window head
                            ? seen.add(call) && areNeeded(call, head, seen)
                            : areNeeded(call.arguments(), seen))) {
                return true;
            }
        }
        return false;
    }

    private static boolean areNeeded(Compound call, Compound.Window head, Set<Expr> seen) {
        return View.of(call) instanceof View.Made
                || areNeeded(call.arguments(), seen)
                || areNeeded(Rewrites.of(call, head).stream().toList(), seen);
    }

    Made of(View.Made view) {
        Made known = made.get(view);
        if (known == null) {
            known = switch (view) {
                case View.Counted(Expr count) -> counted(count);
                case View.Exploded(Expr lists) -> exploded(lists);
            };
            made.put(view, known);
        }
        return known;
    }

    /// Each partition's first row is copied.
    private Made counted(Expr count) {
        Term wanted = PositionLowering.asInt64(scope.bind(count, View.All.ROWS));
        Selection among = skipsEmpty ? rows.unordered() : Selection.of(rows.keys());
        Term place = new WindowCalls(hidden, among, "the position").rowNumber(among, false);
        // A copy of the first row has its place too.
        Term first =
                Catalog.call("and", hidden.isNoCopy(), Catalog.call("eq", among.guard(place), Selection.constant(1)));
        HiddenColumns.Added added =
                hidden.copy(Selection.onlyWhere(first, wanted), "a count of " + Binder.abbreviated(count));
        return new Made(new Selection(rows.keys(), added.mask(), List.of()), added.index(), null);
    }

    /// Each row is copied once for each element, or once if it has none.
    private Made exploded(Expr expr) {
        View parent = View.orAll(expr);
        Selection originals = scope.select(parent);
        Term lists = hidden.pinned(originals.guard(scope.bind(expr, parent)));
        List<Reduction.Key> order = originals.order().isEmpty()
                ? List.of()
                : List.of(new Reduction.Key(hidden.pinned(scope.position(parent)), SortOrder.ASCENDING));
        Term length = Catalog.call("list_len", lists);
        Term one = Selection.constant(1);
        Term count = Catalog.call("case_when", Catalog.call("gt", length, one), length, one);
        HiddenColumns.Added added = hidden.copy(originals.guard(count), "the elements of " + Binder.abbreviated(expr));
        return new Made(new Selection(rows.keys(), added.mask(), order), added.index(), lists);
    }
}
