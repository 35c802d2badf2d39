package io.broadhead.expr.body;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/// Arithmetic on the decimals of [BigDecimals].
@CpuOnly("it computes with BigDecimal")
public final class BigArithmetic {
    /// A function, the scales of its operands, and the type of its result. The function never throws, and gives a
    /// number that needs no more than that scale.
    public record Operation(
            BinaryOperator<BigDecimal> function, int firstScale, int secondScale, int precision, int scale) {}

    private BigArithmetic() {}

    /// The unscaled result in two's complement, or no bytes if it does not fit.
    public static byte[] apply(
            Object operation, byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        Operation prepared = (Operation) operation;
        return apply(prepared, a, aOffset, aLength, BigDecimals.value(b, bOffset, bLength, prepared.secondScale));
    }

    /// The same where the second operand is an integer.
    public static byte[] apply(Object operation, byte[] a, int offset, int length, long b) {
        return apply((Operation) operation, a, offset, length, BigDecimal.valueOf(b));
    }

    private static byte[] apply(Operation operation, byte[] a, int offset, int length, BigDecimal b) {
        BigDecimal result = operation
                .function
                .apply(BigDecimals.value(a, offset, length, operation.firstScale), b)
                .setScale(operation.scale, RoundingMode.UNNECESSARY);
        return result.precision() > operation.precision
                ? new byte[0]
                : result.unscaledValue().toByteArray();
    }

    /// The nearest Float64, which is always finite.
    public static double toDouble(byte[] a, int offset, int length, int scale) {
        return BigDecimals.value(a, offset, length, scale).doubleValue();
    }

    public static long sign(byte[] a, int offset, int length) {
        return BigDecimals.value(a, offset, length, 0).signum();
    }

    /// The quotient as a whole number, or 0 for a divisor of zero. `mode` is as [Rounding] takes it.
    public static BigDecimal quotient(BigDecimal a, BigDecimal divisor, int mode) {
        if (divisor.signum() == 0) {
            return BigDecimal.ZERO;
        }
        BigDecimal truncated = a.divide(divisor, 0, RoundingMode.DOWN);
        BigDecimal rest = a.subtract(truncated.multiply(divisor));
        long pastHalf = rest.abs().multiply(BigDecimal.TWO).compareTo(divisor.abs());
        long side = (long) rest.signum() * divisor.signum();
        return truncated.add(BigDecimal.valueOf(Rounding.stepBySigns(truncated.longValue(), side, pastHalf, mode)));
    }
}
