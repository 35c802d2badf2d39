package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.FloatParsing;
import io.broadhead.expr.body.Parsing;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A number as a field spells it. It is reused from field to field by one thread.
public final class Numeral {
    // The types that lose nothing of a number.
    public static final int INTEGER = 1;
    public static final int FLOAT = 2;
    public static final int DECIMAL = 4;
    public static final int ANY_TYPE = INTEGER | FLOAT | DECIMAL;

    private static final int GROUP = 3;
    static final int DIGITS_IN_A_DOUBLE = 15;

    /// More digits after a plus sign are more likely a telephone number, whose sign matters.
    private static final int MOST_DIGITS_AFTER_PLUS = 7;

    /// What spreadsheets write in place of a hyphen in several locales.
    private static final byte[] MINUS_SIGN = "\u2212".getBytes(UTF_8);

    private final byte[] thousands;

    /// The number with a point for its mark and no grouping.
    byte[] plain = new byte[64];

    int length;
    public int wholeDigits;
    public int scale;
    public boolean hasMark;
    private int signs;
    private boolean hasExponent;
    private boolean named;

    /// @param thousands what may separate groups of digits, or no bytes
    public Numeral(byte[] thousands) {
        this.thousands = thousands;
    }

    /// Says whether text that is not empty is a number.
    public boolean read(byte[] text, int offset, int size, byte mark) {
        int end = offset + size;
        boolean typeset = text[offset] == MINUS_SIGN[0]
                && size > MINUS_SIGN.length
                && Arrays.equals(text, offset, offset + MINUS_SIGN.length, MINUS_SIGN, 0, MINUS_SIGN.length);
        signs = typeset || text[offset] == '-' || text[offset] == '+' ? 1 : 0;
        int at = offset + (typeset ? MINUS_SIGN.length : signs);
        int first = at < end ? text[at] : 0;
        named = (first | 0x20) == 'i' || (first | 0x20) == 'n';
        if (!named && !isDigit(first) && first != mark) {
            return false;
        }
        plain = plain.length < size ? new byte[size] : plain;
        plain[0] = typeset ? (byte) '-' : text[offset];
        length = signs;
        at = copyWhole(text, at, end);
        wholeDigits = length - signs;
        hasMark = at < end && text[at] == mark;
        scale = 0;
        if (hasMark) {
            plain[length++] = '.';
            at = copyDigits(text, at + 1, end);
            scale = length - signs - wholeDigits - 1;
        }
        hasExponent = at < end && !named;
        if (at == end) {
            return wholeDigits + scale > 0;
        }
        if (hasExponent && (text[at] | 0x20) != 'e') {
            return false;
        }
        System.arraycopy(text, at, plain, length, end - at);
        length += end - at;
        return doubleBits() != FloatParsing.REFUSED;
    }

    /// Groups must be of three digits, after a first of at most three.
    private int copyWhole(byte[] text, int start, int end) {
        int at = copyDigits(text, start, end);
        boolean groups = thousands.length > 0 && at > start && at - start <= GROUP;
        while (groups && startsGroup(text, at, end)) {
            at = copyDigits(text, at + thousands.length, at + thousands.length + GROUP);
        }
        return at;
    }

    private boolean startsGroup(byte[] text, int at, int end) {
        int digits = at + thousands.length;
        return digits + GROUP <= end
                && Arrays.equals(text, at, digits, thousands, 0, thousands.length)
                && isDigit(text[digits])
                && isDigit(text[digits + 1])
                && isDigit(text[digits + 2]);
    }

    private int copyDigits(byte[] text, int start, int end) {
        int at = start;
        int written = length;
        while (at < end && isDigit(text[at])) {
            plain[written++] = text[at++];
        }
        length = written;
        return at;
    }

    private static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    long doubleBits() {
        return FloatParsing.doubleBits(plain, 0, length);
    }

    public boolean isWhole() {
        return !hasMark && !hasExponent && !named;
    }

    /// Whether its mark could as well separate thousands, as in `1,250`.
    public boolean mayBeGrouped() {
        return scale == GROUP && wholeDigits >= 1 && wholeDigits <= GROUP && plain[signs] != '0' && !hasExponent;
    }

    /// The types that lose nothing of it. None keeps a leading zero.
    public int types() {
        if (named) {
            return FLOAT;
        }
        if ((wholeDigits > 1 && plain[signs] == '0')
                || (plain[0] == '+' && isWhole() && wholeDigits > MOST_DIGITS_AFTER_PLUS)) {
            return 0;
        }
        if (hasExponent) {
            return isInRange() ? FLOAT : 0;
        }
        if (isWhole() && plain[0] == '-' && plain[1] == '0') {
            return FLOAT;
        }
        boolean inLong = isWhole()
                && (wholeDigits <= Digits.MOST_DIGITS
                        || Parsing.isInteger(plain, 0, length, Long.MIN_VALUE, Long.MAX_VALUE));
        return DECIMAL | (inLong ? INTEGER : 0) | (fitsDouble() ? FLOAT : 0);
    }

    private boolean isInRange() {
        double value = Double.longBitsToDouble(doubleBits());
        int digits = signs + wholeDigits + (hasMark ? 1 + scale : 0);
        return value == 0 ? IntStream.range(0, digits).allMatch(i -> plain[i] <= '0') : Double.isFinite(value);
    }

    /// A fraction may be rounded, and a whole part may not. But the digits that a double prints as stand for it.
    private boolean fitsDouble() {
        if (wholeDigits <= DIGITS_IN_A_DOUBLE) {
            return scale < -Double.MIN_EXPONENT / 4 || isInRange();
        }
        double value = Double.longBitsToDouble(doubleBits());
        if (Math.abs(value) < 0x1p53 || Double.isInfinite(value) || scale > DataType.Decimal.MAX_PRECISION) {
            return Double.isFinite(value);
        }
        BigDecimal exact = new BigDecimal(new String(plain, 0, length, US_ASCII));
        return exact.compareTo(new BigDecimal(value)) == 0
                || (hasMark && exact.compareTo(BigDecimal.valueOf(value)) == 0);
    }

    /// The narrowest type that loses nothing of some numbers, if there is one.
    ///
    /// @param types those that each of them has
    /// @param fraction whether any is not [whole][#isWhole]
    /// @param wholeDigits the most that any has before its mark
    /// @param scale the most that any has after it
    public static @Nullable DataType narrowest(int types, boolean fraction, int wholeDigits, int scale) {
        if ((types & INTEGER) != 0) {
            return DataType.INT64;
        }
        if ((types & FLOAT) != 0 && (fraction || wholeDigits <= Digits.MOST_DIGITS)) {
            return DataType.FLOAT64;
        }
        return (types & DECIMAL) != 0 && wholeDigits + scale <= DataType.Decimal.MAX_PRECISION
                ? DataType.decimal(DataType.Decimal.MAX_PRECISION, scale)
                : null;
    }
}
