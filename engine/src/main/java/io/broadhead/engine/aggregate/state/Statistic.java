package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// A summary of a group's rows in a few words, which start at zero, and perhaps one value. Two summaries
/// merge in any order, unless it [#followsOrder]. Aggregates that need equal statistics share one.
public sealed interface Statistic
        permits Extreme,
                ExtremeIndex,
                Pick,
                Moments,
                Comoments,
                IntegerProduct,
                FloatProduct,
                LongDecimalSum,
                Best,
                Bits {
    /// The statistic from which an aggregate is computed, if there is one. It does not apply the filter.
    static Optional<Statistic> of(Reduction reduction) {
        Term term = reduction.argument();
        Aggregation function = reduction.function();
        return Optional.ofNullable(
                switch (function) {
                    case MIN, MAX -> Ranks.exist(term.type()) ? null : new Extreme(term, function == Aggregation.MAX);
                    case FIRST, LAST, ONE ->
                        !reduction.order().isEmpty() || term.type().decoded() instanceof DataType.Nested
                                ? null
                                : new Pick(
                                        term,
                                        function == Aggregation.LAST,
                                        function != Aggregation.ONE
                                                && reduction.options().flag("skip_nulls"));
                    case SUM, MEAN ->
                        term.type().decoded() instanceof DataType.Decimal256 ? new LongDecimalSum(term) : null;
                    case ARG_MIN, ARG_MAX ->
                        reduction.order().isEmpty() && Ranks.exist(term.type())
                                ? new ExtremeIndex(term, function == Aggregation.ARG_MAX)
                                : null;
                    case VARIANCE, STDDEV -> new Moments(term, false);
                    case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> new Bits(term, function);
                    case SKEW, KURTOSIS -> new Moments(term, true);
                    case COVARIANCE, CORRELATION ->
                        new Comoments(term, reduction.arguments().getLast());
                    case PRODUCT, PRODUCT_CHECKED ->
                        reduction.type() instanceof DataType.Int ? new IntegerProduct(term) : new FloatProduct(term);
                    case TOP_K, BOTTOM_K -> {
                        long k = reduction.options().integer("k");
                        yield Ranks.exist(term.type()) && k >= 1 && k <= Best.MOST
                                ? new Best(term, (int) k, function == Aggregation.TOP_K)
                                : null;
                    }
                    default -> null;
                });
    }

    List<Term> inputs();

    /// Whether the rows where an input is null are kept from it.
    default boolean skipsNulls() {
        return true;
    }

    /// Whether rows and other states must be added in the order of the input, with no gap.
    default boolean followsOrder() {
        return false;
    }

    int words();

    /// The type of the value that it holds beside its words, if it holds one.
    default @Nullable DataType held() {
        return null;
    }

    /// Adds each row `i` to the group `ids[i]`.
    ///
    /// @param positions numbers that grow with the rows' places in the whole input
    void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions);

    /// Adds rows of one group, nulls among them, where it has a faster way than [#update]. Says whether it did.
    default boolean addAtOnce(States states, int group, Vec[] inputs, int count) {
        return false;
    }

    /// The same for the values of its only input where they lie.
    default boolean addStored(States states, int group, StoredRun values) {
        return false;
    }

    /// Folds in another state: the words from `other[0]` on, and the value `held[row]`.
    void merge(States states, int group, long[] other, @Nullable Vec held, int row);

    /// Sets a row of `out`, which is marked valid, to a group's aggregate.
    void finish(Reduction reduction, States states, int group, Vec out, int row);
}
