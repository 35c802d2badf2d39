package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/// Addition, subtraction, multiplication and signs, each in a form that wraps and a form that raises. Decimals never
/// wrap.
final class ArithmeticFunctions {
    private static final TypeRule SUM =
            binary((a, b) -> new DecimalDigits(Math.max(a.whole(), b.whole()) + 1, Math.max(a.scale(), b.scale())));
    private static final TypeRule PRODUCT =
            binary((a, b) -> new DecimalDigits(a.whole() + b.whole() + 1, a.scale() + b.scale()));
    private static final TypeRule NUMBER = TypeRule.numbers(1);
    private static final TypeRule SIGN = NUMBER.giving(
            type -> type instanceof DataType.Int || type instanceof DataType.Floating ? type : DataType.INT32);

    private ArithmeticFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords("add", "The sum. Integers wrap.", SUM, site -> combine(site, "add", false)),
                ScalarFunction.ofWords("add_checked", "The sum.", SUM, site -> combine(site, "add", true)),
                ScalarFunction.ofWords(
                                "sub", "The difference. Integers wrap.", SUM, site -> combine(site, "subtract", false))
                        .alias("subtract"),
                ScalarFunction.ofWords(
                                "subtract_checked", "The difference.", SUM, site -> combine(site, "subtract", true))
                        .alias("sub_checked"),
                ScalarFunction.ofWords(
                                "mul", "The product. Integers wrap.", PRODUCT, site -> combine(site, "multiply", false))
                        .alias("multiply"),
                ScalarFunction.ofWords(
                                "multiply_checked", "The product.", PRODUCT, site -> combine(site, "multiply", true))
                        .alias("mul_checked"),
                ScalarFunction.ofWords("negate", "The opposite. Integers wrap.", NUMBER, site -> negate(site, false)),
                ScalarFunction.ofWords("negate_checked", "The opposite.", NUMBER, site -> negate(site, true)),
                ScalarFunction.ofWords("abs", "The magnitude. Integers wrap.", NUMBER, site -> abs(site, false)),
                ScalarFunction.ofWords("abs_checked", "The magnitude.", NUMBER, site -> abs(site, true)),
                ScalarFunction.of(
                        "sign",
                        "-1, 0 or 1. A NaN and `-0.0` stay as they are, and decimals give i32.",
                        SIGN,
                        ArithmeticFunctions::sign));
    }

    /// Integers and floats meet in their common type. Decimals keep their own scales.
    private static TypeRule binary(BinaryOperator<DecimalDigits> decimalResult) {
        return new TypeRule("numbers", 2, 2, operands -> {
            List<Term> terms = Promotion.adapt(operands, DataType.INT64);
            return Promotion.common(terms)
                    .filter(_ -> Promotion.allNumbers(terms))
                    .map(type -> {
                        if (type instanceof DataType.Int || type instanceof DataType.Floating) {
                            return TypeRule.promoted(terms, type);
                        }
                        boolean isLong = type instanceof DataType.Decimal256;
                        DecimalDigits digits = decimalResult.apply(
                                DecimalDigits.of(terms.getFirst().type()),
                                DecimalDigits.of(terms.getLast().type()));
                        return new TypeRule.Typing(terms, digits.capped(isLong));
                    });
        });
    }

    private static List<Op> combine(Site site, String operation, boolean checked) {
        return switch (site.type()) {
            case DataType.Int type -> List.of(integer(site, type, operation, site.word(0), site.word(1), checked));
            case DataType.Decimal type -> decimal(site, type, operation);
            case DataType.Decimal256 type -> longDecimal(site, type, operation).fitting();
            default -> List.of(site.call(Floats.class, operation, site.word(0), site.word(1)));
        };
    }

    static Op integer(Site site, DataType.Int type, String operation, Op a, Op b, boolean checked) {
        Op result = site.call(Integers.class, operation, a, b);
        if (!checked) {
            return wrap(site, type, result);
        }
        site.failIf(
                type.bits() == 64
                        ? site.call(
                                Integers.class, operation + (type.signed() ? "Overflows" : "OverflowsUnsigned"), a, b)
                        : site.call(Integers.class, "outside", result, type.min(), type.max()));
        return result;
    }

    /// Cuts a 64-bit result to its type.
    static Op wrap(Site site, DataType.Int type, Op result) {
        return type.bits() == 64 ? result : site.call(Integers.class, "wrap", result, type.bits(), type.signed());
    }

    private static List<Op> decimal(Site site, DataType.Decimal type, String operation) {
        Exact result = switch (operation) {
            case "add" -> atScale(site, 0, type).add(atScale(site, 1, type));
            case "subtract" -> atScale(site, 0, type).subtract(atScale(site, 1, type));
            default -> Exact.of(site, 0).multiply(Exact.of(site, 1));
        };
        site.failIf(result.exceeds(type));
        return result.words(type);
    }

    private static Exact atScale(Site site, int argument, DataType.Decimal type) {
        return Exact.of(site, argument)
                .shift(type.scale() - Promotion.asDecimal(site.type(argument)).scale());
    }

    private static LongExact longDecimal(Site site, DataType.Decimal256 type, String operation) {
        IntFunction<LongExact> atScale = argument -> LongExact.of(site, argument)
                .shift(type.scale() - DecimalDigits.of(site.type(argument)).scale());
        return switch (operation) {
            case "add" -> atScale.apply(0).add(atScale.apply(1));
            case "subtract" -> atScale.apply(0).subtract(atScale.apply(1));
            default -> LongExact.of(site, 0).multiply(LongExact.of(site, 1));
        };
    }

    private static List<Op> negate(Site site, boolean checked) {
        return switch (site.type()) {
            case DataType.Int type ->
                List.of(integer(site, type, "subtract", site.graph().constant(0L), site.word(0), checked));
            case DataType.Decimal type -> Exact.of(site, 0).negate().words(type);
            case DataType.Decimal256 _ -> LongExact.of(site, 0).negate().fitting();
            default -> List.of(site.call(Floats.class, "negate", site.word(0)));
        };
    }

    private static List<Op> abs(Site site, boolean checked) {
        return switch (site.type()) {
            case DataType.Int type when !type.signed() -> site.value(0).words();
            case DataType.Int type -> {
                site.failIf(checked ? site.call(Integers.class, "equal", site.word(0), type.min()) : Op.FALSE);
                yield List.of(wrap(site, type, site.call(Integers.class, "abs", site.word(0))));
            }
            case DataType.Decimal type -> {
                Exact value = Exact.of(site, 0);
                yield ChoiceFunctions.select(
                        site, value.isNegative(), value.negate().words(type), value.words(type));
            }
            case DataType.Decimal256 _ -> LongExact.of(site, 0).magnitude().fitting();
            default -> List.of(site.call(Floats.class, "abs", site.word(0)));
        };
    }

    private static Op sign(Site site) {
        return switch (site.type(0)) {
            case DataType.Floating _ -> RealFunctions.call(site, Floats.class, "sign");
            case DataType.Decimal256 _ -> LongExact.of(site, 0).sign();
            default -> Exact.of(site, 0).sign();
        };
    }
}
