package io.broadhead.expr.catalog;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Int256Floats;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.math.BigInteger;
import java.util.List;

/// Casts between decimals of more than 38 digits and other numbers or Booleans.
final class LongDecimalCasts {
    private LongDecimalCasts() {}

    static boolean covers(DataType from, DataType to) {
        return (from instanceof DataType.Decimal256 || to instanceof DataType.Decimal256)
                && Casts.isNumber(from)
                && Casts.isNumber(to);
    }

    static List<Op> convert(Site site) {
        if (site.type(0) instanceof DataType.Floating) {
            return fromFloat(site, FloatFunctions.widened(site, site.word(0)));
        }
        return switch (site.type()) {
            case DataType.Bool _ ->
                List.of(site.graph().not(LongExact.of(site, 0).isZero()));
            case DataType.Floating(int bits) -> List.of(toFloat(site, bits == 32));
            case DataType.Int type
            when Casts.allows(site, CastOptions.Loss.INT_OVERFLOW) ->
                List.of(NumberCasts.wrapped(site, rescaled(site).word(0), type));
            default -> rescaled(site).fitting();
        };
    }

    /// A Float64 as the result's decimal, of any width.
    static List<Op> fromFloat(Site site, Op value) {
        int scale = scale(site.type());
        return LongExact.unchecked(
                        site, Int256Floats.ROOM, Int256Floats.class, "unscaled", value, scale, fives(site, scale))
                .fitting();
    }

    private static Op toFloat(Site site, boolean narrowed) {
        int scale = scale(site.type(0));
        LongExact bits = LongExact.unchecked(
                site,
                Int256Floats.ROOM,
                Int256Floats.class,
                "floatBits",
                site.value(0),
                scale,
                fives(site, scale),
                narrowed);
        return FloatFunctions.narrowed(site, site.call(Conversions.class, "doubleOfBits", bits.word(0)));
    }

    private static Value fives(Site site, int scale) {
        return LongExact.constant(site, BigInteger.valueOf(5).pow(scale)).value();
    }

    private static LongExact rescaled(Site site) {
        if (site.type(0) instanceof DataType.Bool) {
            List<Op> unit = LongExact.constant(site, BigInteger.TEN.pow(scale(site.type())))
                    .value()
                    .words();
            List<Op> zero = LongExact.constant(site, BigInteger.ZERO).value().words();
            return new LongExact(
                    site,
                    Value.of(ChoiceFunctions.select(site, site.word(0), unit, zero), Op.TRUE),
                    scale(site.type()) + 1);
        }
        int power = scale(site.type()) - scale(site.type(0));
        return Casts.allows(site, CastOptions.Loss.DECIMAL_TRUNCATE)
                ? LongExact.of(site, 0).shift(power, RoundMode.TOWARDS_ZERO)
                : LongExact.of(site, 0).shift(power);
    }

    private static int scale(DataType type) {
        return DecimalDigits.of(type).scale();
    }
}
