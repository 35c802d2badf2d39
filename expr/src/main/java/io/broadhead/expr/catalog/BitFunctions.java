package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Bits;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Operations on the bits of integers.
final class BitFunctions {
    private static final TypeRule COUNT = TypeRule.common(
                    "an integer or a Boolean",
                    1,
                    DataType.INT64,
                    type -> type instanceof DataType.Int || type instanceof DataType.Bool)
            .giving(DataType.UINT32);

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
                                BitFunctions::left)
                        .alias("shift_left"),
                ScalarFunction.of(
                                "shr",
                                "A shift right that keeps a signed type's sign. A count outside the width leaves only that.",
                                pair,
                                BitFunctions::right)
                        .alias("shift_right"),
                checkedShift("shift_left_checked", "shl", BitFunctions::left),
                checkedShift("shift_right_checked", "shr", BitFunctions::right),
                ScalarFunction.of(
                                "reinterpret",
                                "The same bits as a signed or an unsigned integer.",
                                new TypeRule("an integer", 1, 1, BitFunctions::reinterpreted),
                                site -> wrap(site, site.word(0)))
                        .options(Option.flag("signed", true)),
                count("bitwise_count_ones", "How many bits are set.", "ones", false),
                count("bitwise_count_zeros", "How many bits are clear.", "ones", true),
                count("bitwise_leading_ones", "How many bits in a row are set, from the top.", "leadingZeros", true),
                count(
                        "bitwise_leading_zeros",
                        "How many bits in a row are clear, from the top.",
                        "leadingZeros",
                        false),
                count(
                        "bitwise_trailing_ones",
                        "How many bits in a row are set, from the bottom.",
                        "trailingZeros",
                        true),
                count(
                        "bitwise_trailing_zeros",
                        "How many bits in a row are clear, from the bottom.",
                        "trailingZeros",
                        false));
    }

    private static Op left(Site site) {
        return wrap(site, both(site, "shiftLeft"));
    }

    private static Op right(Site site) {
        return both(site, type(site).signed() ? "shiftRight" : "shiftRightUnsigned");
    }

    private static ScalarFunction checkedShift(String name, String plain, ScalarFunction.WordBody shift) {
        String summary = "As `" + plain + "`, for a count from 0 to less than the width without a sign bit.";
        return ScalarFunction.of(name, summary, TypeRule.integers(2), site -> {
                    site.failIf(site.call(Integers.class, "outside", site.word(1), 0L, precision(type(site)) - 1L));
                    return shift.emit(site);
                })
                .failing((term, operands) -> name + "(" + String.join(", ", operands)
                        + "): shift amount must be >= 0 and less than precision of type, which is "
                        + precision((DataType.Int) term.type()) + " for " + term.type());
    }

    private static int precision(DataType.Int type) {
        return type.signed() ? type.bits() - 1 : type.bits();
    }

    private static Optional<TypeRule.Typing> reinterpreted(List<Operand> operands) {
        boolean signed = ((Term.Constant) operands.getLast().term()).value().asBoolean();
        return TypeRule.integers(1)
                .giving(type -> new DataType.Int(((DataType.Int) type).bits(), signed))
                .andOptions()
                .resolver()
                .apply(operands);
    }

    /// A count of [Bits] on the value, or on its complement.
    private static ScalarFunction count(String name, String summary, String body, boolean flipped) {
        return ScalarFunction.of(name, summary, COUNT, site -> {
            if (site.type(0) instanceof DataType.Int type) {
                Op bits = flipped ? site.call(Integers.class, "xor", site.word(0), -1L) : site.word(0);
                return site.call(Bits.class, body, bits, type.bits());
            }
            return site.graph()
                    .select(
                            site.word(0),
                            site.call(Bits.class, body, flipped ? 0L : 1L, 1),
                            site.call(Bits.class, body, flipped ? 1L : 0L, 1));
        });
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
