package io.broadhead.gpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.gpu.codegen.Shader;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Float64 and Float32 against the JVM, on a million operands for each operation.
///
/// Java leaves a NaN's bits to the processor, so any NaN matches any other. All else must match bit for bit.
class SoftFloatTest {
    private static final int COUNT = 1 << 20;
    private static final long[] DOUBLES = Operands.tuples(List.of(double.class, double.class), COUNT);
    private static final long[] FLOATS = Operands.tuples(List.of(float.class, float.class), COUNT);
    private static final long[] LONGS = Operands.tuples(List.of(long.class, long.class), COUNT);

    /// `expression` reads the operands as the f64s `x` and `y`, the f32s `p` and `q`, or the long `n`.
    private record Operation(String expression, long[] operands, BiFunction<Long, Long, Object> jvm) {}

    private static final List<Operation> OPERATIONS = List.of(
            doubles("x + y", (x, y) -> x + y),
            doubles("x - y", (x, y) -> x - y),
            doubles("x * y", (x, y) -> x * y),
            doubles("x / y", (x, y) -> x / y),
            doubles("java_sqrt(x)", (x, _) -> Math.sqrt(x)),
            doubles("java_floor(x)", (x, _) -> Math.floor(x)),
            doubles("java_ceil(x)", (x, _) -> Math.ceil(x)),
            doubles("java_rint(x)", (x, _) -> Math.rint(x)),
            doubles(
                    "(long)((x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y) + 16 * (x >= y) + 32 * (x > y))",
                    SoftFloatTest::comparisons),
            doubles("to_long(x)", (x, _) -> x.longValue()),
            doubles("(long)to_int(x)", (x, _) -> (long) x.intValue()),
            doubles("to_f32(x)", (x, _) -> x.floatValue()),
            new Operation("to_f64(n)", LONGS, (n, _) -> n.doubleValue()),
            new Operation("to_f32(n)", LONGS, (n, _) -> n.floatValue()),
            doubles("java_min(x, y)", Math::min),
            doubles("java_max(x, y)", Math::max),
            doubles("java_fma(x, y, x)", (x, y) -> Math.fma(x, y, x)),
            doubles("java_fma(x, x, y)", (x, y) -> Math.fma(x, x, y)),
            doubles("java_fma(x, y, java_negate(x * y))", (x, y) -> Math.fma(x, y, -(x * y))),
            doubles("java_fma(x / y, y, java_negate(x))", (x, y) -> Math.fma(x / y, y, -x)),
            floats("p + q", (p, q) -> p + q),
            floats("p - q", (p, q) -> p - q),
            floats("p * q", (p, q) -> p * q),
            floats("p / q", (p, q) -> p / q),
            floats("p * q + p", (p, q) -> p * q + p),
            floats("to_f64(p)", (p, _) -> p.doubleValue()));

    private static Operation doubles(String expression, BiFunction<Double, Double, Object> jvm) {
        return new Operation(
                expression, DOUBLES, (x, y) -> jvm.apply(Double.longBitsToDouble(x), Double.longBitsToDouble(y)));
    }

    private static Operation floats(String expression, BiFunction<Float, Float, Object> jvm) {
        return new Operation(
                expression,
                FLOATS,
                (p, q) -> jvm.apply(Float.intBitsToFloat(p.intValue()), Float.intBitsToFloat(q.intValue())));
    }

    private static long comparisons(double x, double y) {
        return (x < y ? 1L : 0)
                + (x <= y ? 2 : 0)
                + (x == y ? 4 : 0)
                + (x != y ? 8 : 0)
                + (x >= y ? 16 : 0)
                + (x > y ? 32 : 0);
    }

    @TestFactory
    Stream<DynamicTest> matchesTheJvm() {
        Shader source = Shader.of("FUNCTION ulong bits_of(long n) { return (ulong)n; }\n"
                + IntStream.range(0, OPERATIONS.size())
                        .mapToObj(i -> TestDevice.kernel("operation_" + i, """
                                ulong a = in[2 * GRID_INDEX], b = in[2 * GRID_INDEX + 1];
                                f64 x = f64_of_bits(a), y = f64_of_bits(b);
                                f32 p = f32_of_bits((uint)a), q = f32_of_bits((uint)b);
                                long n = (long)a;
                                out[GRID_INDEX] = bits_of(%s);""".formatted(OPERATIONS.get(i).expression)))
                        .collect(joining()));
        return IntStream.range(0, OPERATIONS.size()).mapToObj(i -> {
            Operation operation = OPERATIONS.get(i);
            return dynamicTest(
                    operation.expression,
                    () -> check(operation, TestDevice.run(source, "operation_" + i, COUNT, operation.operands)));
        });
    }

    private static void check(Operation operation, long[] results) {
        for (int i = 0; i < COUNT; i++) {
            long a = operation.operands[2 * i];
            long b = operation.operands[2 * i + 1];
            Object expected = operation.jvm.apply(a, b);
            Object given = (expected instanceof Double ? Lane.F64 : expected instanceof Float ? Lane.F32 : Lane.I64)
                    .fromBits(results[i]);
            if (!given.equals(expected)) {
                assertThat(given)
                        .as("%s of 0x%x and 0x%x", operation.expression, a, b)
                        .isEqualTo(expected);
            }
        }
    }
}
