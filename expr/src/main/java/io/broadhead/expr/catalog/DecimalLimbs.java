package io.broadhead.expr.catalog;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Adds decimals of more than 38 digits with a sum that takes only shorter ones. Their digits are cut into three
/// limbs, each of which is added on its own and has room for 10^12 values.
public final class DecimalLimbs {
    private static final int DIGITS = 26;
    private static final DataType LIMB = DataType.decimal(DIGITS, 0);
    private static final List<ScalarFunction> CUTS = IntStream.range(0, 3)
            .mapToObj(limb -> Composed.part("limb_" + limb, site -> cut(site, limb)))
            .toList();
    private static final ScalarFunction JOIN =
            Composed.part("sum_of_limbs", DecimalLimbs::join).failing(DecimalLimbs::overflow);

    private DecimalLimbs() {}

    /// What `adding` would make of `values`, in 76 digits. It fails only where the true total does not fit.
    public static Term sum(Term values, UnaryOperator<Term> adding) {
        return new Term.Apply(
                JOIN,
                CUTS.stream()
                        .map(cut -> adding.apply(new Term.Apply(cut, List.of(values), LIMB)))
                        .toList(),
                Reduction.of(Aggregation.SUM, values).type());
    }

    /// Limbs count from the lowest, and have the sign of their value.
    private static List<Op> cut(Site site, int limb) {
        return LongExact.of(site, 0)
                .shift(-DIGITS * limb, RoundMode.TOWARDS_ZERO)
                .remainder(LongExact.constant(site, BigInteger.TEN.pow(DIGITS)), RoundMode.TOWARDS_ZERO)
                .fitting();
    }

    /// The upper part is a number up to twice the largest decimal, so also wherever the lowest limb cancels its excess.
    private static List<Op> join(Site site) {
        return LongExact.of(site, 2)
                .shift(DIGITS)
                .add(LongExact.of(site, 1))
                .shift(DIGITS)
                .add(LongExact.of(site, 0))
                .fitting();
    }

    private static String overflow(Term.Apply call, List<String> limbs) {
        BigInteger total = IntStream.range(0, limbs.size())
                .mapToObj(i -> new BigDecimal(limbs.get(i))
                        .scaleByPowerOfTen(DIGITS * i)
                        .toBigInteger())
                .reduce(BigInteger.ZERO, BigInteger::add);
        return "a running or rolling sum overflows " + call.type() + ": the total is "
                + new BigDecimal(total, ((DataType.Decimal256) call.type()).scale()).toPlainString();
    }
}
