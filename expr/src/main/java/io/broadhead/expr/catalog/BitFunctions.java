package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Operations on the bits of integers.
final class BitFunctions {
    private BitFunctions() {}

    static List<ScalarFunction> all() {
        TypeRule pair = TypeRule.integers(2);
        return List.of(
                ScalarFunction.of("bit_and", "The bits set in both.", pair, site -> both(site, "and"))
                        .alias("bit_wise_and"),
                ScalarFunction.of("bit_or", "The bits set in either.", pair, site -> both(site, "or"))
                        .alias("bit_wise_or"),
                ScalarFunction.of("bit_xor", "The bits set in just one.", pair, site -> both(site, "xor"))
                        .alias("bit_wise_xor"),
                ScalarFunction.of(
                                "bit_not",
                                "Every bit flipped.",
                                TypeRule.integers(1),
                                site -> wrap(site, site.call(Integers.class, "xor", site.word(0), -1L)))
                        .alias("bit_wise_not"),
                ScalarFunction.of(
                        "shl",
                        "A shift left. A count outside the type's width gives 0.",
                        pair,
                        site -> wrap(site, both(site, "shiftLeft"))),
                ScalarFunction.of(
                        "shr",
                        "A shift right that keeps a signed type's sign. A count outside the width leaves only that.",
                        pair,
                        site -> both(site, type(site).signed() ? "shiftRight" : "shiftRightUnsigned")));
    }

    private static DataType.Int type(Site site) {
        return (DataType.Int) site.type();
    }

    private static Op both(Site site, String body) {
        return site.call(Integers.class, body, site.word(0), site.word(1));
    }

    private static Op wrap(Site site, Op result) {
        return ArithmeticFunctions.wrap(site, type(site), result);
    }
}
