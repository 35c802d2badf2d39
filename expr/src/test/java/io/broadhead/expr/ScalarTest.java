package io.broadhead.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScalarTest {
    static Stream<Arguments> held() {
        return Stream.of(
                arguments(DataType.INT8, 1L, (byte) 1),
                arguments(DataType.UINT8, 255, (short) 255),
                arguments(DataType.UINT32, 4e9, 4_000_000_000L),
                arguments(DataType.UINT64, 1, BigInteger.ONE),
                arguments(DataType.FLOAT32, 0.1, 0.1f),
                arguments(DataType.decimal(5, 2), 0.1, new BigDecimal("0.10")),
                arguments(DataType.decimal(38, 38), new BigDecimal("1e-38"), new BigDecimal("1e-38")),
                arguments(DataType.decimal(38, 0), 1e37, new BigDecimal(BigInteger.TEN.pow(37))));
    }

    @ParameterizedTest
    @MethodSource("held")
    void aValueIsBoxedInItsTypesOwnClass(DataType type, Object given, Object boxed) {
        assertThat(Scalar.of(type, given).value()).isEqualTo(boxed);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                arguments(DataType.INT8, 128),
                arguments(DataType.INT64, 1.5),
                arguments(DataType.INT64, Double.NaN),
                arguments(DataType.INT64, "1"),
                arguments(DataType.INT64, new BigDecimal("1e100000000")),
                arguments(DataType.decimal(5, 2), new BigDecimal("1e-100000000")),
                arguments(DataType.decimal(5, 2), 1000),
                arguments(DataType.decimal(5, 2), 0.001),
                arguments(DataType.STRING, String.valueOf((char) 0xD800)),
                arguments(DataType.DATE, LocalDate.MAX),
                arguments(DataType.timestamp(TimeUnit.SECOND), Instant.EPOCH),
                arguments(DataType.timestamp(TimeUnit.NANOSECOND, "UTC"), Instant.parse("2263-01-01T00:00:00Z")));
    }

    @ParameterizedTest
    @MethodSource("refused")
    @Timeout(10)
    void aValueThatWouldChangeIsRefused(DataType type, Object given) {
        assertThatThrownBy(() -> Scalar.of(type, given))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageStartingWith(type + " cannot hold");
    }

    @Test
    void aNullIsNeverReadAsZero() {
        assertThatThrownBy(() -> Scalar.of(DataType.INT64, null).asLong())
                .isInstanceOf(ComputeException.class)
                .hasMessageStartingWith("the value is null");
    }

    @Test
    void asLongNeverTruncates() {
        assertThat(Scalar.of(DataType.decimal(5, 2), 3).asLong()).isEqualTo(3);
        assertThatThrownBy(() -> Scalar.of(DataType.FLOAT64, 2.5).asLong())
                .hasMessage("i64 cannot hold the Double 2.5");
    }
}
