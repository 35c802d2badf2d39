package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Powers;
import io.broadhead.expr.body.Rounding;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Words;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An integer of any size while it is lowered: an unscaled decimal, a count of time units, or a plain integer.
///
/// It is one word where `digits` proves that enough, or where a narrow graph can check it. Otherwise it is two words
/// that wrap, beside a Float64 estimate that shows when they have.
///
/// @param high null where the low word's sign extends
/// @param digits an upper bound on the decimal digits of the true value
record Exact(Site site, Op low, @Nullable Op high, Op estimate, int digits) {
    private static final int WORD_DIGITS = 18;
    private static final BigInteger WORD_MIN = BigInteger.valueOf(Long.MIN_VALUE);
    private static final BigInteger WORD_MAX = BigInteger.valueOf(Long.MAX_VALUE);

    /// Above every decimal and below 2^127, by more than an estimate can be off.
    private static final double WRAP_THRESHOLD = 1.5e38;

    /// An argument that is an integer, decimal, date or timestamp.
    static Exact of(Site site, int argument) {
        Op low = site.word(argument);
        DataType type = site.type(argument);
        int digits = Promotion.isExact(type) ? Promotion.asDecimal(type).precision() : WORD_DIGITS + 1;
        if (type.equals(DataType.UINT64)) {
            return checked(site, low, site.graph().constant(0L), digits);
        }
        List<Op> words = site.value(argument).words();
        return of(site, low, words.size() == 2 && site.graph().isWide() ? words.getLast() : null, digits);
    }

    /// Two words, of which a narrow graph keeps one.
    static Exact checked(Site site, Op low, Op high, int digits) {
        if (digits > WORD_DIGITS && !site.graph().isWide()) {
            site.graph()
                    .widenIf(site.graph()
                            .not(site.call(Integers.class, "equal", high, site.call(Wide.class, "signOf", low))));
        }
        return of(site, low, digits > WORD_DIGITS && site.graph().isWide() ? high : null, digits);
    }

    /// A word that is -1, 0 or 1.
    static Exact ofUnit(Site site, Op word) {
        return of(site, word, null, 1);
    }

    /// Ten to a power from 0 to 38.
    static Exact powerOfTen(Site site, Op exponent) {
        int most = exponent.kind() instanceof Op.Constant(Long known, var _)
                ? known.intValue()
                : DataType.Decimal.MAX_PRECISION;
        return checked(
                site,
                site.call(Powers.class, "power", 10L, exponent),
                site.call(Powers.class, "highOfTen", exponent),
                most + 1);
    }

    private static Exact of(Site site, Op low, @Nullable Op high, int digits) {
        Op estimate = high == null
                ? site.call(Conversions.class, "toDouble", low)
                : site.call(Wide.class, "toDouble", low, high);
        return new Exact(site, low, high, estimate, digits);
    }

    private Exact constant(BigInteger value) {
        Graph graph = site.graph();
        Op top = value.bitLength() < 64
                ? null
                : graph.constant(value.shiftRight(64).longValue());
        return of(
                site,
                graph.constant(value.longValue()),
                top,
                value.abs().toString().length());
    }

    Op highWord() {
        return high == null ? site.call(Wide.class, "signOf", low) : high;
    }

    /// The words of this value in a type that is known to hold it.
    List<Op> words(DataType type) {
        return Lane.of(type).size() == 2 ? List.of(low, highWord()) : List.of(low);
    }

    Exact add(Exact other) {
        return combine("add", other, Math.max(digits, other.digits) + 1);
    }

    Exact subtract(Exact other) {
        return combine("subtract", other, Math.max(digits, other.digits) + 1);
    }

    Exact multiply(Exact other) {
        return combine("multiply", other, digits + other.digits);
    }

    Exact negate() {
        return constant(BigInteger.ZERO).combine("subtract", this, digits);
    }

    Exact times(BigInteger factor) {
        if (factor.equals(BigInteger.ONE)) {
            return this;
        }
        if (factor.bitLength() >= 64 && !site.graph().isWide()) {
            site.graph().widenIf(Op.TRUE);
        }
        return combine(
                "multiply",
                constant(factor),
                digits + factor.subtract(BigInteger.ONE).toString().length());
    }

    /// Truncated, and zero for a divisor of zero. Neither operand may have wrapped.
    Exact quotient(Exact divisor) {
        if (high != null || divisor.high != null) {
            Function<Boolean, Op> word =
                    isHigh -> site.call(Wide.class, "divide", low, highWord(), divisor.low, divisor.highWord(), isHigh);
            return of(site, word.apply(false), word.apply(true), digits);
        }
        if (digits > WORD_DIGITS && !site.graph().isWide()) {
            site.graph().widenIf(site.call(Integers.class, "equal", low, Long.MIN_VALUE));
        }
        return of(site, WordDivision.truncated(site, low, divisor.low), null, digits);
    }

    /// The rounded quotient by a positive divisor.
    Exact quotient(Exact divisor, RoundMode mode) {
        Exact truncated = quotient(divisor);
        Exact rest = remainder(truncated, divisor);
        Op step = rest.high == null
                ? site.call(Rounding.class, "step", truncated.low, rest.low, divisor.low, mode.ordinal())
                : site.call(
                        Rounding.class,
                        "step",
                        truncated.low,
                        rest.low,
                        rest.high,
                        divisor.low,
                        divisor.highWord(),
                        mode.ordinal());
        // A divisor of 1 leaves no step, and any other leaves room for one.
        return truncated.combine("add", ofUnit(site, step), digits);
    }

    /// What a quotient leaves. That is less than the divisor, so it does not matter if the product wraps.
    Exact remainder(Exact quotient, Exact divisor) {
        Op product = site.call(Integers.class, "multiply", quotient.low, divisor.low);
        Op restHigh = high == null && divisor.high == null
                ? null
                : site.call(
                        Wide.class,
                        "subtract",
                        low,
                        highWord(),
                        product,
                        site.call(
                                Wide.class,
                                "multiply",
                                quotient.low,
                                quotient.highWord(),
                                divisor.low,
                                divisor.highWord()));
        return of(site, site.call(Integers.class, "subtract", low, product), restHigh, divisor.digits);
    }

    /// -1, 0 or 1, for a value that has not wrapped.
    Op sign() {
        return high == null ? site.call(Integers.class, "sign", low) : site.call(Wide.class, "sign", low, high);
    }

    private Exact combine(String operation, Exact other, int resultDigits) {
        Op resultLow = site.call(Integers.class, operation, low, other.low);
        if (resultDigits <= WORD_DIGITS) {
            return of(site, resultLow, null, resultDigits);
        }
        if (!site.graph().isWide()) {
            site.graph().widenIf(site.call(Integers.class, operation + "Overflows", low, other.low));
            return of(site, resultLow, null, resultDigits);
        }
        Op resultHigh = site.call(Wide.class, operation, low, highWord(), other.low, other.highWord());
        return resultDigits <= DataType.Decimal.MAX_PRECISION
                ? of(site, resultLow, resultHigh, resultDigits)
                : new Exact(
                        site,
                        resultLow,
                        resultHigh,
                        site.call(Floats.class, operation, estimate, other.estimate),
                        resultDigits);
    }

    /// Multiplies by ten to the `power`. A negative power fails on any remainder.
    Exact shift(int power) {
        if (power >= 0) {
            return times(BigInteger.TEN.pow(power));
        }
        Graph graph = site.graph();
        int left = Math.max(1, digits + power);
        if (high == null) {
            long divisor = Math.powExact(10L, Math.min(-power, WORD_DIGITS));
            Op quotient = -power > WORD_DIGITS ? graph.constant(0L) : site.call(Integers.class, "divide", low, divisor);
            site.failIf(graph.not(
                    site.call(Integers.class, "equal", site.call(Integers.class, "multiply", quotient, divisor), low)));
            return of(site, quotient, null, left);
        }
        // An exact quotient is a shift for the twos and a product with the inverse of the fives, modulo 2^128. Where
        // the fives do not divide, that product is too large to be a quotient.
        long twos = -power;
        Exact halved = of(
                site,
                site.call(Wide.class, "shiftRightLow", low, high, twos),
                site.call(Integers.class, "shiftRight", high, twos),
                digits);
        Exact inverse = constant(BigInteger.valueOf(5).pow(-power).modInverse(BigInteger.ONE.shiftLeft(128)));
        Exact quotient = halved.combine("multiply", inverse, DataType.Decimal.MAX_PRECISION);
        Op dropped = site.call(Integers.class, "and", low, (1L << twos) - 1);
        BigInteger largest =
                BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION + power).subtract(BigInteger.ONE);
        site.failIf(graph.not(site.call(Integers.class, "equal", dropped, 0L)));
        site.failIf(quotient.outside(largest.negate(), largest));
        return of(site, quotient.low, quotient.high, left);
    }

    /// Whether the two words are not the true value.
    private Op wrapped() {
        return high == null || digits <= DataType.Decimal.MAX_PRECISION
                ? Op.FALSE
                : site.call(Floats.class, "less", WRAP_THRESHOLD, site.call(Floats.class, "abs", estimate));
    }

    /// Compares with a value of which at most one of the two can have wrapped.
    Op less(Exact other) {
        if (high == null && other.high == null) {
            return site.call(Integers.class, "less", low, other.low);
        }
        return site.graph()
                .select(
                        site.graph().or(wrapped(), other.wrapped()),
                        site.call(Floats.class, "less", estimate, other.estimate),
                        site.call(Wide.class, "less", low, highWord(), other.low, other.highWord()));
    }

    Op equal(Exact other) {
        Graph graph = site.graph();
        Op sameLow = site.call(Integers.class, "equal", low, other.low);
        if (high == null && other.high == null) {
            return sameLow;
        }
        Op sameHigh = site.call(Integers.class, "equal", highWord(), other.highWord());
        return graph.and(graph.and(sameLow, sameHigh), graph.not(graph.or(wrapped(), other.wrapped())));
    }

    Op isNegative() {
        return less(constant(BigInteger.ZERO));
    }

    Op isZero() {
        return equal(constant(BigInteger.ZERO));
    }

    /// Whether the value lies outside the range of an integer, decimal, date or timestamp type.
    Op exceeds(DataType type) {
        return switch (type) {
            case DataType.Decimal decimal -> {
                BigInteger max = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
                yield outside(max.negate(), max);
            }
            case DataType.Int integer -> outside(BigInteger.valueOf(integer.min()), Words.join(integer.max(), 0));
            case DataType.Days _ -> exceeds(DataType.INT32);
            case DataType.TimeOfDay time -> outside(BigInteger.ZERO, BigInteger.valueOf(time.perDay() - 1));
            default -> exceeds(DataType.INT64);
        };
    }

    private Op outside(BigInteger min, BigInteger max) {
        BigInteger bound = BigInteger.TEN.pow(digits).subtract(BigInteger.ONE);
        boolean wordFits = high == null && min.compareTo(WORD_MIN) <= 0 && max.compareTo(WORD_MAX) >= 0;
        boolean digitsFit = digits < DataType.Decimal.MAX_PRECISION + 1
                && bound.compareTo(max) <= 0
                && bound.negate().compareTo(min) >= 0;
        if (wordFits || digitsFit) {
            return Op.FALSE;
        }
        return high == null
                ? site.call(
                        Integers.class,
                        "outside",
                        low,
                        min.max(WORD_MIN).longValue(),
                        max.min(WORD_MAX).longValue())
                : site.graph().or(less(constant(min)), constant(max).less(this));
    }
}
