package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Rounding;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The kinds of division. An integer or decimal divisor of zero gives null, except in `divide_checked`.
final class DivisionFunctions {
    private static final TypeRule REMAINDER = TypeRule.numbers(2);

    /// A quotient of decimals of one scale has no more digits than they do.
    private static final TypeRule WHOLE_QUOTIENT = REMAINDER.giving(type -> switch (type) {
        case DataType.Decimal decimal -> DataType.decimal(decimal.precision(), 0);
        case DataType.Decimal256 decimal -> new DataType.Decimal256(decimal.precision(), 0);
        default -> type;
    });

    private DivisionFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                        "div",
                        "The quotient. Integers truncate and wrap, and give null for a divisor of zero. Decimals give f64.",
                        TypeRule.integersElseFloats(2),
                        DivisionFunctions::divide),
                ScalarFunction.of(
                                "divide_checked",
                                "As `div`, but a divisor of zero raises, for floats too.",
                                TypeRule.integersElseFloats(2),
                                DivisionFunctions::divideChecked)
                        .alias("div_checked")
                        .failing((term, operands) -> "divide_checked(" + String.join(", ", operands) + ")"
                                + (operands.getLast().equals("-1") ? " overflows " + term.type() : ": divide by zero")),
                ScalarFunction.of(
                        "true_divide", "The quotient as a float.", TypeRule.asFloats(2), DivisionFunctions::real),
                ScalarFunction.ofWords(
                        "floor_divide",
                        "The quotient rounded down. Integers and decimals give null for a divisor of zero.",
                        WHOLE_QUOTIENT,
                        DivisionFunctions::floorDivide),
                ScalarFunction.ofWords(
                        "floor_mod",
                        "What `floor_divide` leaves, with the divisor's sign.",
                        REMAINDER,
                        site -> remainder(site, true)),
                ScalarFunction.ofWords(
                        "modulo",
                        "What a truncated quotient leaves, with the dividend's sign. Integers and decimals give null for a divisor of zero.",
                        REMAINDER,
                        site -> remainder(site, false)));
    }

    private static Op divide(Site site) {
        if (!(site.type() instanceof DataType.Int type)) {
            return real(site);
        }
        nullForZero(site);
        return ArithmeticFunctions.wrap(site, type, integer(site, type, false));
    }

    private static Op divideChecked(Site site) {
        site.failIf(divisorIsZero(site));
        if (!(site.type() instanceof DataType.Int type)) {
            return real(site);
        }
        failForLeastOverMinusOne(site, type);
        return integer(site, type, false);
    }

    private static List<Op> floorDivide(Site site) {
        nullForZero(site);
        return switch (site.type()) {
            case DataType.Int type -> {
                failForLeastOverMinusOne(site, type);
                yield List.of(integer(site, type, true));
            }
            case DataType.Decimal type -> decimal(site, true).words(type);
            case DataType.Decimal256 _ ->
                LongExact.of(site, 0)
                        .quotient(LongExact.of(site, 1), RoundMode.DOWN)
                        .fitting();
            default -> List.of(realFloor(site));
        };
    }

    private static List<Op> remainder(Site site, boolean floored) {
        nullForZero(site);
        return switch (site.type()) {
            case DataType.Int type -> List.of(left(site, Integers.class, integer(site, type, floored)));
            case DataType.Decimal type ->
                Exact.of(site, 0)
                        .remainder(decimal(site, floored), Exact.of(site, 1))
                        .words(type);
            case DataType.Decimal256 _ ->
                LongExact.of(site, 0)
                        .remainder(LongExact.of(site, 1), floored ? RoundMode.DOWN : RoundMode.TOWARDS_ZERO)
                        .fitting();
            default ->
                List.of(
                        floored
                                ? left(site, Floats.class, realFloor(site))
                                : RealFunctions.call(site, Floats.class, "remainder"));
        };
    }

    private static Op left(Site site, Class<?> bodies, Op quotient) {
        return site.call(bodies, "subtract", site.word(0), site.call(bodies, "multiply", quotient, site.word(1)));
    }

    private static Op real(Site site) {
        return site.call(Floats.class, "divide", site.word(0), site.word(1));
    }

    private static Op realFloor(Site site) {
        return FloatFunctions.narrowed(
                site,
                site.call(Rounding.class, "whole", FloatFunctions.widened(site, real(site)), RoundMode.DOWN.ordinal()));
    }

    private static Op integer(Site site, DataType.Int type, boolean floored) {
        if (type.equals(DataType.UINT64)) {
            return site.call(Integers.class, "divideUnsigned", site.word(0), site.word(1));
        }
        return floored
                ? WordDivision.floored(site, site.word(0), site.word(1))
                : WordDivision.truncated(site, site.word(0), site.word(1));
    }

    private static Exact decimal(Site site, boolean floored) {
        Exact dividend = Exact.of(site, 0);
        Exact divisor = Exact.of(site, 1);
        Exact truncated = dividend.quotient(divisor);
        if (!floored) {
            return truncated;
        }
        Op side = site.call(
                Integers.class,
                "multiply",
                dividend.remainder(truncated, divisor).sign(),
                divisor.sign());
        return truncated.add(Exact.ofUnit(site, site.call(Integers.class, "shiftRight", side, 1L)));
    }

    private static void nullForZero(Site site) {
        if (!(site.type() instanceof DataType.Floating)) {
            site.validOnlyIf(site.graph().not(divisorIsZero(site)));
        }
    }

    private static Op divisorIsZero(Site site) {
        return switch (site.type(1)) {
            case DataType.Floating _ -> site.call(Floats.class, "equal", RealFunctions.operand(site, 1), 0.0);
            case DataType.Decimal _ -> Exact.of(site, 1).isZero();
            case DataType.Decimal256 _ -> LongExact.of(site, 1).isZero();
            default -> site.call(Integers.class, "equal", site.word(1), 0L);
        };
    }

    private static void failForLeastOverMinusOne(Site site, DataType.Int type) {
        if (type.signed()) {
            site.failIf(site.graph()
                    .and(
                            site.call(Integers.class, "equal", site.word(0), type.min()),
                            site.call(Integers.class, "equal", site.word(1), -1L)));
        }
    }
}
