package io.broadhead.gpu.group;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Int256;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.RowFunction;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes each aggregate's value as an expression over states, and gathers the states that those need.
final class Formulas {
    private static final State.Type TALLY = State.Type.ofInts("Tally", "group/state.h", 1);
    private static final String CHOICES = "group/choices.h";
    private static final String FLOAT_SUMS = "group/float_sums.h";
    private static final String PRODUCTS = "group/products.h";
    private static final String SPREADS = "group/spreads.h";

    private static final Set<Aggregation> BY_ATOMICS = EnumSet.of(
            Aggregation.LEN,
            Aggregation.COUNT,
            Aggregation.NULL_COUNT,
            Aggregation.SUM,
            Aggregation.MEAN,
            Aggregation.MIN,
            Aggregation.MAX,
            Aggregation.ARG_MIN,
            Aggregation.ARG_MAX,
            Aggregation.FIRST,
            Aggregation.LAST,
            Aggregation.ONE,
            Aggregation.ITEM);

    private static final Set<Aggregation> BY_ONE_THREAD = EnumSet.of(
            Aggregation.VARIANCE,
            Aggregation.STDDEV,
            Aggregation.SKEW,
            Aggregation.KURTOSIS,
            Aggregation.COVARIANCE,
            Aggregation.CORRELATION,
            Aggregation.PRODUCT,
            Aggregation.PRODUCT_CHECKED,
            Aggregation.BITWISE_AND,
            Aggregation.BITWISE_OR,
            Aggregation.BITWISE_XOR);

    private final boolean atomic;
    private final States leads = new States("Leads");
    private final States states = new States("States");
    private final List<Term> chosen = new ArrayList<>();

    /// @param atomic whether every state must be one that can be published
    Formulas(boolean atomic) {
        this.atomic = atomic;
    }

    static boolean exist(Reduction reduction) {
        return suitAtomics(reduction) || BY_ONE_THREAD.contains(reduction.function());
    }

    static boolean suitAtomics(Reduction reduction) {
        return BY_ATOMICS.contains(reduction.function());
    }

    /// The states that must be known before the others are started.
    States leads() {
        return leads;
    }

    States states() {
        return states;
    }

    /// The terms that `term_at` in `group/choices.h` computes, by their numbers.
    List<Term> chosen() {
        return chosen;
    }

    /// A `Cell`, in terms of the parameters of `store_results`.
    ///
    /// @param room an expression for the room of its `Result`
    /// @throws UnsupportedStageException if there is no formula
    String of(Reduction reduction, String room) {
        Term term = reduction.argument();
        return switch (reduction.function()) {
            case LEN -> "cell_of(true, (long)" + rows(reduction) + ")";
            case COUNT -> "cell_of(true, (long)" + count(reduction) + ")";
            case NULL_COUNT -> "cell_of(true, (long)" + nulls(reduction) + ")";
            case SUM, MEAN ->
                term.type().decoded() instanceof DataType.Floating ? floatSum(reduction) : exactSum(reduction, room);
            case MIN, MAX -> {
                String value = valueAt(term, state(extreme(reduction)));
                yield term.type().decoded() instanceof DataType.Floating
                        ? call("with_plain_nan", value, RowFunction.layout(term.type()))
                        : value;
            }
            case ARG_MIN, ARG_MAX -> indexOfExtreme(reduction);
            case FIRST, LAST, ONE -> end(reduction);
            case ITEM ->
                call(
                        "only",
                        end(reduction),
                        rows(reduction),
                        reduction.options().flag("allow_empty") + " || !place.live",
                        "in.failed");
            case VARIANCE, STDDEV, SKEW, KURTOSIS -> shape(reduction);
            case COVARIANCE, CORRELATION -> association(reduction);
            case PRODUCT, PRODUCT_CHECKED -> product(reduction);
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> bitwise(reduction);
            case PIVOT_WIDER -> throw new UnsupportedStageException("pivot_wider builds its structs on the CPU");
            default -> throw new IllegalArgumentException(reduction.describe() + " has no formula");
        };
    }

    private String state(State state) {
        return "states." + states.add(state);
    }

    private String lead(State state) {
        return "leads[group]." + leads.add(state);
    }

    private static String call(String function, Object... arguments) {
        return Stream.of(arguments).map(String::valueOf).collect(Collectors.joining(", ", function + "(", ")"));
    }

    private String rows(Reduction reduction) {
        return state(State.of(reduction, TALLY, "tally_if(true)")) + ".count";
    }

    /// Nulls are counted rather than values, so that a column without them costs no atomic.
    private String nulls(Reduction reduction) {
        return state(State.of(reduction, TALLY, "tally_if(!%s.valid)", reduction.argument())) + ".count";
    }

    private String count(Reduction reduction) {
        return "(" + rows(reduction) + " - " + nulls(reduction) + ")";
    }

    private String exactSum(Reduction reduction, String room) {
        DataType type = reduction.argument().type().decoded();
        Layout layout = Layout.of(type);
        int limbs = 1
                + (layout == Layout.VIEW ? Int256.BYTES : (int) Math.max(layout.bytes(1), Integer.BYTES))
                        / Integer.BYTES;
        String addend = switch (Merits.of(type)) {
            case BYTES -> "long_decimal_addend";
            case WIDE, UNSIGNED -> "wide_addend";
            case SIGNED, FLOAT32, FLOAT64 -> "signed_addend";
        };
        String total = state(State.of(
                reduction, exact(limbs, "group/exact_sums.h"), addend + "<" + limbs + ">(%s)", reduction.argument()));
        if (reduction.function() == Aggregation.MEAN) {
            return call("exact_mean", total, count(reduction), scaleOf(type));
        }
        return switch (reduction.type()) {
            case DataType.Decimal sum -> call("decimal_sum", total, count(reduction), sum.precision(), "in.failed");
            case DataType.Decimal256 sum ->
                call("long_decimal_sum", total, count(reduction), sum.precision(), "in.failed", room, "group");
            default ->
                call("integer_sum", total, count(reduction), reduction.type().equals(DataType.INT64), "in.failed");
        };
    }

    private static State.Type exact(int limbs, String header) {
        return State.Type.ofInts("Exact<" + limbs + ">", header, limbs);
    }

    private static int scaleOf(DataType type) {
        return switch (type) {
            case DataType.Decimal decimal -> decimal.scale();
            case DataType.Decimal256 decimal -> decimal.scale();
            default -> 0;
        };
    }

    private String floatSum(Reduction reduction) {
        Term real = Casts.promote(reduction.argument(), DataType.FLOAT64);
        String total;
        if (atomic) {
            String scale = lead(State.of(reduction, State.Type.ofInts("Scale", FLOAT_SUMS, 1), "scale_of(%s)", real));
            total = call(
                    "fixed_total",
                    state(State.of(reduction, exact(4, FLOAT_SUMS), call("fixed_addend", "%s", scale), real)),
                    scale);
        } else {
            total = state(State.of(reduction, State.Type.ofLongs("FloatSum", FLOAT_SUMS, 1), "float_addend(%s)", real))
                    + ".total";
        }
        String divided = reduction.function() == Aggregation.MEAN ? " / real_of(" + count(reduction) + ")" : "";
        return call("cell_of", count(reduction) + " != 0", total + divided);
    }

    private State extreme(Reduction reduction) {
        Term term = reduction.argument();
        Merits merits = Merits.of(term.type());
        boolean greatest = reduction.function() == Aggregation.MAX || reduction.function() == Aggregation.ARG_MAX;
        if (merits.fitsAWord() && !atomic) {
            return State.of(
                    reduction,
                    State.Type.ofLongs("Ranked", CHOICES, 2),
                    call("ranked_at", "row", "%s", merits.code(), greatest),
                    term);
        }
        String which = "<" + numberOf(term) + ", " + merits.code() + ", " + greatest + ">";
        return State.of(
                reduction, State.Type.ofInts("Best" + which, CHOICES, 1), "best_at" + which + "(row, %s)", term);
    }

    /// A second pass counts the rows before the one that the first has chosen.
    private String indexOfExtreme(Reduction reduction) {
        String claim = lead(extreme(reduction)) + ".word";
        String before = state(State.of(reduction, TALLY, "tally_if(row < ~" + claim + ")"));
        return call("cell_of", claim + " != 0", "(long)" + before + ".count");
    }

    private String end(Reduction reduction) {
        Term term = reduction.argument();
        String which = "<" + (reduction.function() == Aggregation.LAST) + ">";
        State.Type type = State.Type.ofInts("End" + which, CHOICES, 1);
        boolean skipsNulls = reduction.options().names().contains("skip_nulls")
                && reduction.options().flag("skip_nulls");
        return valueAt(
                term,
                state(
                        skipsNulls
                                ? State.of(reduction, type, "end_at" + which + "(row, %s.valid)", term)
                                : State.of(reduction, type, "end_at" + which + "(row, true)")));
    }

    private String valueAt(Term term, String choice) {
        return call("chosen", "in", numberOf(term), "~" + choice + ".word");
    }

    private int numberOf(Term term) {
        if (!chosen.contains(term)) {
            chosen.add(term);
        }
        return chosen.indexOf(term);
    }

    private String shape(Reduction reduction) {
        Shape shape = Shape.of(reduction.function(), reduction.options());
        boolean higher = shape.isHigher();
        State.Type type = State.Type.ofLongs("Spread<" + higher + ">", SPREADS, 6);
        String sums =
                state(State.of(reduction, type, "spread_of<" + higher + ">(%s)", reduction.argument())) + ".moments";
        return call("shape_of", sums, "SHAPE_" + shape.function(), shape.spent() + "L", shape.fisher(), "in.failed");
    }

    private String association(Reduction reduction) {
        boolean correlates = reduction.function() == Aggregation.CORRELATION;
        State.Type type = State.Type.ofLongs("Comoments", SPREADS, 8);
        String sums = state(State.of(
                reduction,
                type,
                "comoments_of(%s, %s)",
                reduction.argument(),
                reduction.arguments().getLast()));
        return call(
                "association_of",
                sums,
                correlates,
                (correlates ? 0 : reduction.options().integer("ddof")) + "L",
                "in.failed");
    }

    private String product(Reduction reduction) {
        Term term = reduction.argument();
        if (!(reduction.type() instanceof DataType.Int(var _, boolean signed))) {
            return call(
                    "float_product",
                    state(State.of(
                            reduction, State.Type.ofLongs("FloatProduct", PRODUCTS, 3), "float_factor(%s)", term)));
        }
        State.Type type = State.Type.ofLongs("IntegerProduct", PRODUCTS, 2);
        String product = state(State.of(reduction, type, call("integer_factor", "%s", signed), term));
        return call(
                "integer_product", product, signed, reduction.function() == Aggregation.PRODUCT_CHECKED, "in.failed");
    }

    private String bitwise(Reduction reduction) {
        String which = "<" + (reduction.function() == Aggregation.BITWISE_XOR) + ">";
        String flips = reduction.function() == Aggregation.BITWISE_AND ? "~0UL" : "0UL";
        State.Type type = State.Type.ofLongs("Bitwise" + which, PRODUCTS, 2);
        String bits = state(State.of(reduction, type, call("bitwise_of" + which, "%s", flips), reduction.argument()));
        return call("cell_of", bits + ".has_value", "(long)(" + bits + ".bits ^ " + flips + ")");
    }
}
