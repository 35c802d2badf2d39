package io.broadhead.expr.body;

import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Arithmetic that the shaders have no twin of.
@CpuOnly("it needs the JDK's mathematics")
public final class LibraryMath {
    private LibraryMath() {}

    /// As IEEE 754 has it, which unlike Java gives 1 for any power of 1 and for an infinite power of -1.
    public static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /// [Rounding#integer] in 128 bits, as two's-complement bytes, or no bytes if that exceeds the precision.
    public static byte[] round(long low, long high, long places, boolean halfEven, int precision) {
        BigInteger rounded = new BigDecimal(Words.join(low, high))
                .setScale((int) -places, halfEven ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP)
                .toBigInteger();
        return new BigDecimal(rounded).precision() > precision ? new byte[0] : rounded.toByteArray();
    }
}
