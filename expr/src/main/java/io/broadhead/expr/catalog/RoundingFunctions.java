package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Powers;
import io.broadhead.expr.body.Rounding;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Rounding. But for `rescale`, the result keeps its operand's type, and so a decimal's scale.
final class RoundingFunctions {
    private static final String MODE = "round_mode";
    private static final String SCALE = "scale";
    private static final TypeRule NUMBER = TypeRule.numbers(1);
    private static final TypeRule COUNTED =
            NUMBER.andCounts(1, "a number and an integer").andOptions();

    private RoundingFunctions() {}

    static List<ScalarFunction> all() {
        Option toEven = Option.choice(MODE, RoundMode.HALF_TO_EVEN);
        return List.of(
                whole("floor", "The greatest whole number that is no greater.", RoundMode.DOWN),
                whole("ceil", "The least whole number that is no less.", RoundMode.UP),
                whole("trunc", "The whole part.", RoundMode.TOWARDS_ZERO),
                whole(
                        "round",
                        "The nearest whole number, with halves away from zero.",
                        RoundMode.HALF_TOWARDS_INFINITY),
                whole("round_half_to_even", "The nearest whole number, with halves to even.", RoundMode.HALF_TO_EVEN),
                ScalarFunction.ofWords(
                                "round_binary",
                                "Keeps so many digits after the point, which may be fewer than none.",
                                COUNTED,
                                site -> toDigits(site, site.word(1), mode(site)))
                        .options(toEven),
                ScalarFunction.ofWords(
                                "round_sig_figs",
                                "Keeps so many significant figures.",
                                COUNTED,
                                RoundingFunctions::toFigures)
                        .options(Option.choice(MODE, RoundMode.HALF_TOWARDS_INFINITY))
                        .failing(needingPositive("the figures must be at least 1")),
                ScalarFunction.ofWords(
                                "round_to_multiple",
                                "A multiple of the second number, which must be positive.",
                                TypeRule.numbers(2).andOptions(),
                                RoundingFunctions::toMultiple)
                        .options(toEven)
                        .failing(needingPositive("the multiple must be positive and finite")),
                ScalarFunction.ofWords(
                                "rescale",
                                "A decimal of another scale, with as many more or fewer digits.",
                                new TypeRule("a decimal or an integer", 1, 1, RoundingFunctions::rescaled),
                                RoundingFunctions::rescale)
                        .options(
                                new Option(
                                        SCALE,
                                        0L,
                                        "an integer from 0 to 76",
                                        value -> (Long) value >= 0 && (Long) value <= DataType.Decimal256.MAX_PRECISION,
                                        List.of()),
                                toEven));
    }

    private static ScalarFunction whole(String name, String summary, RoundMode mode) {
        return ScalarFunction.ofWords(
                name, summary, NUMBER, site -> toDigits(site, site.graph().constant(0L), mode));
    }

    private static RoundMode mode(Site site) {
        return site.options().choice(MODE, RoundMode.class);
    }

    private static ScalarFunction.Failure needingPositive(String rule) {
        return (term, operands) -> {
            String second = operands.get(1);
            boolean positive =
                    second.chars().anyMatch(digit -> digit >= '1' && digit <= '9') && !second.startsWith("-");
            return term.function().name() + "(" + operands.getFirst() + ", " + second + ")"
                    + (positive ? " overflows " + term.type() : ": " + rule);
        };
    }

    private static List<Op> toDigits(Site site, Op digits, RoundMode mode) {
        if (site.type() instanceof DataType.Floating) {
            return List.of(real(site, digits, mode));
        }
        return exact(
                site,
                site.call(Rounding.class, "places", digits, (long)
                        DecimalDigits.of(site.type()).scale()),
                mode);
    }

    private static List<Op> toFigures(Site site) {
        RoundMode mode = mode(site);
        Op figures = site.call(Rounding.class, "clamped", site.word(1));
        site.failIf(site.call(Integers.class, "less", figures, 1L));
        return switch (site.type()) {
            case DataType.Floating _ -> {
                Op wholeDigits = site.call(Rounding.class, "wholeDigits", RealFunctions.operand(site, 0));
                yield List.of(real(site, site.call(Integers.class, "subtract", figures, wholeDigits), mode));
            }
            case DataType.Decimal256 _ ->
                exact(
                        site,
                        site.call(
                                Rounding.class,
                                "places",
                                figures,
                                LongExact.of(site, 0).digitCount()),
                        mode);
            default -> {
                Exact value = Exact.of(site, 0);
                Op digits = site.call(Powers.class, "digits", value.low(), value.highWord());
                yield exact(site, site.call(Rounding.class, "places", figures, digits), mode);
            }
        };
    }

    private static List<Op> toMultiple(Site site) {
        RoundMode mode = mode(site);
        return switch (site.type()) {
            case DataType.Floating _ -> {
                Op value = RealFunctions.operand(site, 0);
                Op multiple = RealFunctions.operand(site, 1);
                site.failIf(site.graph().not(site.call(Floats.class, "isFinite", multiple)));
                site.failIf(site.call(Floats.class, "lessOrEqual", multiple, 0.0));
                Op quotient =
                        FloatFunctions.widened(site, site.call(Floats.class, "divide", site.word(0), site.word(1)));
                yield List.of(finite(
                        site, site.call(Rounding.class, "toMultiple", value, quotient, multiple, mode.ordinal())));
            }
            case DataType.Decimal256 _ -> {
                LongExact multiple = LongExact.of(site, 1);
                site.failIf(site.call(Integers.class, "less", multiple.sign(), 1L));
                yield LongExact.of(site, 0).rounded(multiple, mode).fitting();
            }
            default -> {
                Exact multiple = Exact.of(site, 1);
                site.failIf(site.call(Integers.class, "less", multiple.sign(), 1L));
                yield fitting(site, Exact.of(site, 0).quotient(multiple, mode).multiply(multiple));
            }
        };
    }

    /// Dropping digits may carry into a new one.
    private static Optional<TypeRule.Typing> rescaled(List<Operand> operands) {
        Term value = Promotion.adapt(operands.subList(0, 1), DataType.INT64).getFirst();
        boolean isLong = value.type().decoded() instanceof DataType.Decimal256;
        if (!isLong && !Promotion.isExact(value.type().decoded())) {
            return Optional.empty();
        }
        DecimalDigits from = DecimalDigits.of(value.type());
        int scale = (int) ((Term.Constant) operands.get(1).term()).value().asLong();
        int whole = from.whole() + (scale < from.scale() ? 1 : 0);
        return Optional.of(new TypeRule.Typing(
                List.of(value, operands.get(1).term(), operands.get(2).term()),
                new DecimalDigits(whole, scale).capped(isLong)));
    }

    private static List<Op> rescale(Site site) {
        RoundMode mode = mode(site);
        long dropped = DecimalDigits.of(site.type(0)).scale() - site.options().integer(SCALE);
        if (site.type() instanceof DataType.Decimal256) {
            return LongExact.of(site, 0).shift((int) -dropped, mode).fitting();
        }
        Exact value = Exact.of(site, 0);
        return fitting(
                site,
                dropped > 0
                        ? value.quotient(Exact.powerOfTen(site, site.graph().constant(dropped)), mode)
                        : value.shift((int) -dropped));
    }

    private static Op real(Site site, Op digits, RoundMode mode) {
        Op value = RealFunctions.operand(site, 0);
        if (site.call(Integers.class, "equal", digits, 0L).isTrue()) {
            return FloatFunctions.narrowed(site, site.call(Rounding.class, "whole", value, mode.ordinal()));
        }
        Op factor = site.call(Rounding.class, "factor", digits);
        Op fine = site.call(Rounding.class, "toFraction", value, factor, mode.ordinal());
        Op beforePoint = site.call(Integers.class, "less", digits, 0L);
        if (beforePoint.isFalse()) {
            return FloatFunctions.narrowed(site, fine);
        }
        Op quotient = site.call(Floats.class, "divide", value, factor);
        Op coarse = site.call(Rounding.class, "toMultiple", value, quotient, factor, mode.ordinal());
        return finite(site, site.graph().select(beforePoint, coarse, fine));
    }

    /// A rounded Float64 in the result's width, where it must be finite if the operand is.
    private static Op finite(Site site, Op rounded) {
        Op result = FloatFunctions.narrowed(site, rounded);
        site.failIf(site.call(
                Rounding.class,
                "becameInfinite",
                RealFunctions.operand(site, 0),
                FloatFunctions.widened(site, result)));
        return result;
    }

    /// Makes zeros of the last digits of an unscaled value. Past 38 of them, the nearest multiple is always zero, and
    /// 10^38 stands for any other, since no type holds either.
    private static List<Op> exact(Site site, Op places, RoundMode mode) {
        if (site.call(Integers.class, "equal", places, 0L).isTrue()) {
            return site.value(0).words();
        }
        if (site.type() instanceof DataType.Decimal256) {
            return LongExact.of(site, 0)
                    .rounded(LongExact.powerOfTen(site, places), mode)
                    .fitting();
        }
        Graph graph = site.graph();
        long most = DataType.Decimal.MAX_PRECISION;
        Op beyond = site.call(Integers.class, "less", most, places);
        Exact unit = Exact.powerOfTen(site, graph.select(beyond, graph.constant(most), places));
        Exact count = Exact.of(site, 0).quotient(unit, mode);
        if (mode.compareTo(RoundMode.HALF_DOWN) >= 0 && !beyond.isFalse()) {
            count = count.multiply(Exact.ofUnit(site, graph.select(beyond, graph.constant(0L), graph.constant(1L))));
        }
        return fitting(site, count.multiply(unit));
    }

    private static List<Op> fitting(Site site, Exact result) {
        site.failIf(result.exceeds(site.type()));
        return result.words(site.type());
    }
}
