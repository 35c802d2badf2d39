package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Int256;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/// What [Exact] is for decimals of more than 38 digits: an unscaled value while it is lowered, as an [Int256].
///
/// @param digits an upper bound on the decimal digits of the true value
record LongExact(Site site, Value value, int digits) {
    private static final int MOST_DIGITS = DataType.Decimal256.MAX_PRECISION;

    /// An argument that is an integer or a decimal of any width.
    static LongExact of(Site site, int argument) {
        if (site.type(argument) instanceof DataType.Decimal256 type) {
            return new LongExact(site, site.value(argument), type.precision());
        }
        Exact exact = Exact.of(site, argument);
        return written(site, exact.digits(), Int256.BYTES, Int256.class, "of", exact.low(), exact.highWord());
    }

    /// What a writer makes, which is no number where it has more than 76 digits and may be where it has fewer.
    static LongExact unchecked(Site site, int room, Class<?> owner, String name, Object... operands) {
        return written(site, MOST_DIGITS + 1, room, owner, name, operands);
    }

    private static LongExact written(Site site, int digits, int room, Class<?> owner, String name, Object... operands) {
        return new LongExact(site, Value.of(site.write(room, owner, name, operands), Op.TRUE), digits);
    }

    static LongExact constant(Site site, BigInteger number) {
        return new LongExact(
                site,
                Value.of(site.graph(), Spans.bytes(new BigDecimal(number))),
                number.abs().toString().length());
    }

    /// Ten to a power that is not negative. Past 76, five times the 76th stands for it: that too is more than twice any
    /// decimal, and so rounds each alike.
    static LongExact powerOfTen(Site site, Op exponent) {
        LongExact most = constant(site, BigInteger.TEN.pow(MOST_DIGITS).multiply(BigInteger.valueOf(5)));
        if (exponent.kind() instanceof Op.Constant(Long known, var _)) {
            return known > MOST_DIGITS ? most : constant(site, BigInteger.TEN.pow(known.intValue()));
        }
        Op beyond = site.call(Integers.class, "less", (long) MOST_DIGITS, exponent);
        Op held = site.graph().select(beyond, site.graph().constant(0L), exponent);
        List<Op> words = ChoiceFunctions.select(
                site, beyond, most.value.words(), site.write(Int256.BYTES, Int256.class, "power", 10L, held));
        return new LongExact(site, Value.of(words, Op.TRUE), MOST_DIGITS + 1);
    }

    LongExact add(LongExact other) {
        return combine("add", other, Math.max(digits, other.digits) + 1);
    }

    LongExact subtract(LongExact other) {
        return combine("subtract", other, Math.max(digits, other.digits) + 1);
    }

    LongExact multiply(LongExact other) {
        return combine("multiply", other, digits + other.digits);
    }

    LongExact negate() {
        return constant(site, BigInteger.ZERO).combine("subtract", this, digits);
    }

    LongExact magnitude() {
        return written(site, digits, Int256.BYTES, Int256.class, "magnitude", value);
    }

    private LongExact combine(String operation, LongExact other, int resultDigits) {
        return written(site, resultDigits, Int256.BYTES, Int256.class, operation, value, other.value);
    }

    /// Zero for a divisor of zero.
    LongExact quotient(LongExact divisor, RoundMode mode) {
        return written(
                site, digits, Int256.QUOTIENT_ROOM, Int256.class, "quotient", value, divisor.value, mode.ordinal());
    }

    /// A multiple of a unit.
    LongExact rounded(LongExact unit, RoundMode mode) {
        return quotient(unit, mode).combine("multiply", unit, Math.max(digits, unit.digits) + 1);
    }

    /// What a rounded quotient leaves.
    LongExact remainder(LongExact divisor, RoundMode mode) {
        return combine("subtract", rounded(divisor, mode), divisor.digits);
    }

    /// Multiplies by ten to the `power`, and rounds if that is negative.
    LongExact shift(int power, RoundMode mode) {
        LongExact unit = constant(site, BigInteger.TEN.pow(Math.abs(power)));
        if (power >= 0) {
            return power == 0 ? this : combine("multiply", unit, digits + power);
        }
        int left = Math.max(digits + power, 0) + (mode == RoundMode.TOWARDS_ZERO ? 0 : 1);
        return new LongExact(site, quotient(unit, mode).value, left);
    }

    /// The same, but a negative power fails on any remainder.
    LongExact shift(int power) {
        LongExact shifted = shift(power, RoundMode.TOWARDS_ZERO);
        if (power < 0) {
            site.failIf(site.graph().not(site.call(Strings.class, "equal", shifted.shift(-power).value, value)));
        }
        return shifted;
    }

    /// How many decimal digits the value has, and 0 for zero.
    Op digitCount() {
        LongExact magnitude = magnitude();
        Op fewest = site.call(Int256.class, "fewestDigits", magnitude.value);
        return site.graph()
                .select(magnitude.less(powerOfTen(site, fewest)), fewest, site.call(Integers.class, "add", fewest, 1L));
    }

    /// -1, 0 or 1.
    Op sign() {
        return site.call(Int256.class, "sign", value);
    }

    Op isZero() {
        return site.call(Integers.class, "equal", sign(), 0L);
    }

    /// Counts from the lowest.
    Op word(int index) {
        return site.call(Int256.class, "word", value, index);
    }

    /// No number is less than any.
    private Op less(LongExact other) {
        return site.call(Strings.class, "less", value, other.value);
    }

    /// The words of this value in the result's type, which is an integer or a decimal. It fails if it does not fit.
    List<Op> fitting() {
        return switch (site.type()) {
            case DataType.Int type -> {
                failOutside(BigInteger.valueOf(type.min()), Words.join(type.max(), 0));
                yield List.of(word(0));
            }
            case DataType.Decimal type -> {
                failBeyond(type.precision());
                yield Exact.checked(site, word(0), word(1), type.precision()).words(type);
            }
            default -> {
                failBeyond(((DataType.Decimal256) site.type()).precision());
                yield value.words();
            }
        };
    }

    private void failBeyond(int precision) {
        if (digits > precision) {
            BigInteger max = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
            failOutside(max.negate(), max);
        }
    }

    private void failOutside(BigInteger min, BigInteger max) {
        site.failIf(
                site.graph().or(less(constant(site, min)), constant(site, max).less(this)));
    }
}
