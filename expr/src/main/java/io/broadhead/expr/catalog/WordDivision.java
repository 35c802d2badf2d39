package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.math.BigInteger;

/// Lowers a division of signed words. A literal divisor reaches a kernel as a parameter, so the JIT cannot replace the
/// division by a product, and this does.
final class WordDivision {
    private WordDivision() {}

    static Op truncated(Site site, Op dividend, Op divisor) {
        return lower(site, "divide", dividend, divisor);
    }

    static Op floored(Site site, Op dividend, Op divisor) {
        return lower(site, "floorDivide", dividend, divisor);
    }

    private static Op lower(Site site, String body, Op dividend, Op divisor) {
        if (!(divisor.kind() instanceof Op.Constant(Long known, var _) && known > 1)) {
            return site.call(Integers.class, body, dividend, divisor);
        }
        int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(known - 1);
        long reciprocal = BigInteger.ONE
                        .shiftLeft(Long.SIZE + shift)
                        .subtract(BigInteger.ONE)
                        .divide(BigInteger.valueOf(known))
                        .longValue()
                + 1;
        return site.call(
                Integers.class,
                body,
                dividend,
                site.graph().parameter(reciprocal),
                site.graph().parameter(shift));
    }
}
