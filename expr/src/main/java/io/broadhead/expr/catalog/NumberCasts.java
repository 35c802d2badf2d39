package io.broadhead.expr.catalog;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;

/// Casts among Booleans, integers, floats and decimals of up to 38 digits.
final class NumberCasts {
    /// The greatest power of ten in a word.
    private static final int WORD_SCALE = 18;

    private NumberCasts() {}

    /// @param rounds whether an integer may round on its way to a float
    static List<Op> convert(Site site, boolean rounds) {
        if (site.type(0) instanceof DataType.Bool) {
            return fromBoolean(site);
        }
        if (site.type(0) instanceof DataType.Floating) {
            return fromFloat(site, FloatFunctions.widened(site, site.word(0)));
        }
        return switch (site.type()) {
            case DataType.Bool _ -> List.of(site.graph().not(Exact.of(site, 0).isZero()));
            case DataType.Floating(int bits) -> List.of(toFloat(site, bits, rounds));
            case DataType.Int type
            when Casts.allows(site, CastOptions.Loss.INT_OVERFLOW) ->
                List.of(wrapped(
                        site,
                        site.type(0) instanceof DataType.Int
                                ? site.word(0)
                                : rescaled(site).low(),
                        type));
            default -> checked(site, rescaled(site));
        };
    }

    static Op wrapped(Site site, Op word, DataType.Int type) {
        return type.bits() == Long.SIZE ? word : site.call(Integers.class, "wrap", word, type.bits(), type.signed());
    }

    private static List<Op> checked(Site site, Exact value) {
        site.failIf(value.exceeds(site.type()));
        return value.words(site.type());
    }

    private static Exact rescaled(Site site) {
        int power = Promotion.asDecimal(site.type()).scale()
                - Promotion.asDecimal(site.type(0)).scale();
        return power < 0 && Casts.allows(site, CastOptions.Loss.DECIMAL_TRUNCATE)
                ? Exact.of(site, 0).quotient(Exact.powerOfTen(site, site.graph().constant((long) -power)))
                : Exact.of(site, 0).shift(power);
    }

    private static List<Op> fromBoolean(Site site) {
        Graph graph = site.graph();
        DataType to = site.type();
        List<Op> zero = Value.of(graph, Scalar.of(to, 0)).words();
        if (to instanceof DataType.Decimal decimal && decimal.scale() == decimal.precision()) {
            site.failIf(site.word(0));
            return zero;
        }
        if (to instanceof DataType.Decimal decimal && decimal.scale() > WORD_SCALE && !graph.isWide()) {
            graph.widenIf(Op.TRUE);
        }
        return ChoiceFunctions.select(
                site, site.word(0), Value.of(graph, Scalar.of(to, 1)).words(), zero);
    }

    private static List<Op> fromFloat(Site site, Op value) {
        return switch (site.type()) {
            case DataType.Bool _ -> List.of(site.graph().not(site.call(Floats.class, "equal", value, 0.0)));
            case DataType.Int type -> List.of(toInteger(site, value, type));
            case DataType.Decimal type -> toDecimal(site, value, type);
            case DataType.Floating(int bits)
            when bits == 32 -> {
                if (!Casts.allows(site, CastOptions.Loss.FLOAT_TRUNCATE)) {
                    site.failIf(site.call(Conversions.class, "narrowOverflows", value));
                }
                yield List.of(site.call(Conversions.class, "narrow", value));
            }
            default -> List.of(value);
        };
    }

    private static Op toInteger(Site site, Op value, DataType.Int type) {
        double end = Math.scalb(1.0, type.signed() ? type.bits() - 1 : type.bits());
        if (!Casts.allows(site, CastOptions.Loss.FLOAT_TRUNCATE)) {
            site.failIf(site.call(Conversions.class, "hasFraction", value));
        }
        if (Casts.allows(site, CastOptions.Loss.INT_OVERFLOW)) {
            return site.call(Conversions.class, "saturated", value, type.min(), type.max(), end);
        }
        // What lies above this truncates into the range.
        double below = Math.min(type.min() - 1.0, Math.nextDown((double) type.min()));
        site.failIf(site.graph().not(site.call(Conversions.class, "isBetween", value, below, end)));
        return site.call(Conversions.class, "toInteger", value);
    }

    private static List<Op> toDecimal(Site site, Op value, DataType.Decimal type) {
        if (type.scale() <= WORD_SCALE && !(type.wide() && site.graph().isWide())) {
            Op unscaled = site.call(Conversions.class, "unscaled", value, Math.powExact(10L, type.scale()));
            if (type.wide()) {
                site.graph().widenIf(site.call(Integers.class, "equal", unscaled, Long.MIN_VALUE));
            }
            return checked(
                    site,
                    new Exact(
                            site, unscaled, null, site.call(Conversions.class, "toDouble", unscaled), WORD_SCALE + 1));
        }
        return LongDecimalCasts.fromFloat(site, value);
    }

    private static Op toFloat(Site site, int bits, boolean rounds) {
        if (site.type(0) instanceof DataType.Int type) {
            int significand = bits == 32 ? 24 : 53;
            if (!rounds && type.bits() > significand) {
                site.failIf(site.call(Conversions.class, "inexact", site.word(0), type.signed(), significand));
            }
            String body = (bits == 32 ? "toFloat" : "toDouble") + (type.equals(DataType.UINT64) ? "Unsigned" : "");
            return site.call(Conversions.class, body, site.word(0));
        }
        Op value = site.call(
                Floats.class,
                "divide",
                Exact.of(site, 0).estimate(),
                Casts.stepsPerUnit(site.type(0)).doubleValue());
        return bits == 32 ? site.call(Conversions.class, "narrow", value) : value;
    }
}
