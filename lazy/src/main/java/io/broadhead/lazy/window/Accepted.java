package io.broadhead.lazy.window;

import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.typed.Binder;
import java.util.List;
import java.util.function.Predicate;

/// The kinds of value that an argument of a function of many rows may have.
enum Accepted {
    ANYTHING("anything", _ -> true),
    BOOLEANS("Booleans", type -> type instanceof DataType.Bool),
    INTEGERS("integers", type -> type instanceof DataType.Int),
    NUMBERS("numbers", Accepted::isNumber),
    NUMBERS_OR_BOOLEANS("numbers or Booleans", type -> isNumber(type) || type instanceof DataType.Bool),
    ADDENDS(
            "numbers, Booleans or durations",
            type -> NUMBERS_OR_BOOLEANS.test.test(type) || type instanceof DataType.Elapsed),
    MEASURES(
            "numbers, Booleans, dates, times or durations",
            type -> NUMBERS_OR_BOOLEANS.test.test(type) || isTicks(type)),
    PLACES("numbers, dates, times or durations", type -> isNumber(type) || isTicks(type)),
    DIFFERING(
            "numbers or temporal values",
            type -> PLACES.test.test(type) || type.equals(DataType.INTERVAL) || type.equals(DataType.NULL)),
    FLAT("neither lists nor structs", type -> !(type instanceof DataType.Nested)),
    STRINGS("strings", type -> type instanceof DataType.Text),
    LISTS("lists", type -> type instanceof DataType.ListOf);

    private final String words;

    @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
    private final Predicate<DataType> test;

    Accepted(String words, Predicate<DataType> test) {
        this.words = words;
        this.test = test;
    }

    static boolean isNumber(DataType type) {
        return type instanceof DataType.Int
                || type instanceof DataType.Floating
                || type instanceof DataType.Decimal
                || type instanceof DataType.Decimal256;
    }

    /// Whether a type counts days or units of time.
    static boolean isTicks(DataType type) {
        return type instanceof DataType.Days
                || type instanceof DataType.Timestamp
                || type instanceof DataType.TimeOfDay
                || type instanceof DataType.Elapsed;
    }

    static Accepted of(Compound.Window head, int argument) {
        List<Accepted> kinds = switch (head.function()) {
            case ARG_TRUE -> List.of(BOOLEANS);
            case FILTER, REPLACE_WITH_MASK -> List.of(ANYTHING, BOOLEANS);
            case GATHER, TAKE, SCATTER, REPEAT -> List.of(ANYTHING, INTEGERS);
            case INVERSE_PERMUTATION, INT_RANGE -> List.of(INTEGERS, INTEGERS);
            case DROP_NANS, WINSORIZE, CUT, QCUT, HIST -> List.of(NUMBERS);
            case INDICES_NONZERO, EWM_MEAN, EWM_VAR, EWM_STD, EWM_MEAN_BY -> List.of(NUMBERS_OR_BOOLEANS);
            case CUM_SUM, ROLLING_SUM, ROLLING_SUM_BY -> List.of(ADDENDS);
            case PCT_CHANGE,
                    CUM_PROD,
                    CUM_MEAN,
                    ROLLING_MEAN,
                    ROLLING_MEAN_BY,
                    ROLLING_VAR,
                    ROLLING_VAR_BY,
                    ROLLING_STD,
                    ROLLING_STD_BY,
                    ROLLING_SKEW,
                    ROLLING_KURTOSIS,
                    ROLLING_MEDIAN,
                    ROLLING_MEDIAN_BY,
                    ROLLING_QUANTILE,
                    ROLLING_QUANTILE_BY -> List.of(NUMBERS_OR_BOOLEANS);
            case INTERPOLATE -> List.of(head.options().flag("nearest") ? ANYTHING : NUMBERS);
            case INTERPOLATE_BY -> List.of(NUMBERS, PLACES);
            case ROLLING_COV, ROLLING_CORR -> List.of(NUMBERS_OR_BOOLEANS, NUMBERS_OR_BOOLEANS);
            case CUM_MIN, CUM_MAX, ROLLING_MIN, ROLLING_MIN_BY, ROLLING_MAX, ROLLING_MAX_BY -> List.of(FLAT);
            case DIFF -> List.of(DIFFERING);
            case EXPLODE, LIST_FLATTEN, LIST_PARENT_INDICES -> List.of(LISTS);
            default -> List.of();
        };
        return argument < kinds.size() ? kinds.get(argument) : ANYTHING;
    }

    /// Whether an argument must have one value for each partition.
    static boolean isSingle(WindowFunction function, int argument) {
        return switch (function) {
            case INT_RANGE, REPEAT -> true;
            case EXTEND_CONSTANT, CUM_SUM, CUM_PROD, CUM_MIN, CUM_MAX -> argument == 1;
            default -> false;
        };
    }

    /// Whether a function mixes the values of its first argument with those of its last.
    static boolean mixesValues(WindowFunction function) {
        return switch (function) {
            case SHIFT, APPEND, EXTEND_CONSTANT, REPLACE_WITH_MASK -> true;
            default -> false;
        };
    }

    /// Whether the first argument may be an aggregate.
    static boolean mayStartWithSingle(WindowFunction function) {
        return switch (function) {
            case INT_RANGE, REPEAT, APPEND, EXTEND_CONSTANT, EXPLODE, LIST_FLATTEN, LIST_PARENT_INDICES -> true;
            default -> false;
        };
    }

    void check(String function, Expr argument, DataType type) {
        if (!test.test(type.decoded())) {
            throw new InvalidQueryException(
                    function + " takes " + words + ", but " + Binder.abbreviated(argument) + " is " + type);
        }
    }
}
