package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Reading and writing numbers, against the JDK.
class NumberTextTest {
    private static final int DRAWS = "full".equals(System.getProperty("broadhead.depth")) ? 3_000_000 : 30_000;

    private final Random random = new Random(1);

    /// Text that lies between digits, which a reader must not take for its own.
    private record Span(byte[] bytes, int offset, int length) {
        static Span of(String text) {
            return new Span(
                    ("7" + text + "7".repeat(text.length() % 2 * 9)).getBytes(UTF_8), 1, text.getBytes(UTF_8).length);
        }
    }

    /// Gives a writer no more than the room that it asks for.
    private static String written(int room, ToIntFunction<byte[]> writer) {
        byte[] out = new byte[room + Texts.SLACK];
        int end = writer.applyAsInt(out);
        assertThat(end).isLessThanOrEqualTo(room);
        return new String(out, 0, end, UTF_8);
    }

    private static String shortest(double value) {
        return written(FloatText.MOST_BYTES, out -> FloatText.shortest(value, out, 0));
    }

    /// The JDK writes two digits where one would do, as in 4.9E-324.
    private static void assertSameDigits(String ours, String jdks) {
        BigDecimal expected = new BigDecimal(jdks).stripTrailingZeros();
        BigDecimal actual = new BigDecimal(ours);
        if (expected.precision() != 2 || actual.precision() != 1) {
            assertThat(actual).isEqualByComparingTo(expected);
        }
    }

    private static void assertRead(String text) {
        Span span = Span.of(text);
        assertThat(FloatParsing.doubleBits(span.bytes, span.offset, span.length))
                .as(text)
                .isEqualTo(Double.doubleToRawLongBits(Double.parseDouble(text)));
        assertThat((int) FloatParsing.floatBits(span.bytes, span.offset, span.length))
                .as(text)
                .isEqualTo(Float.floatToRawIntBits(Float.parseFloat(text)));
    }

    private DoubleStream doubles() {
        DoubleStream powers = DoubleStream.concat(
                        IntStream.rangeClosed(-1074, 1023).mapToDouble(power -> Math.scalb(1.0, power)),
                        IntStream.rangeClosed(-323, 308).mapToDouble(power -> Double.parseDouble("1e" + power)))
                .flatMap(power -> DoubleStream.of(Math.nextDown(power), power, Math.nextUp(power)));
        DoubleStream drawn = IntStream.range(0, DRAWS).mapToDouble(i -> switch (i % 3) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> Float.intBitsToFloat(random.nextInt());
            default -> (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(24));
        });
        return DoubleStream.concat(powers, drawn).filter(Double::isFinite);
    }

    @Test
    void aFloatIsWrittenInItsShortestDigitsAndReadBack() {
        doubles().forEach(value -> {
            String text = shortest(value);
            assertSameDigits(text, Double.toString(value));
            assertThat(Double.parseDouble(text)).isEqualTo(value);
            assertRead(text);
            float single = (float) value;
            if (Float.isFinite(single)) {
                String brief = written(FloatText.MOST_BYTES, out -> FloatText.shortest(single, out, 0));
                assertSameDigits(brief, Float.toString(single));
                assertThat(Float.parseFloat(brief)).isEqualTo(single);
            }
        });
    }

    @Test
    void textAtAndBesideAHalfIsRoundedOnce() {
        doubles().filter(_ -> random.nextInt(8) == 0).forEach(value -> {
            boolean single = Float.isFinite((float) value) && random.nextBoolean();
            BigDecimal half = new BigDecimal(single ? (float) value : value)
                    .add(new BigDecimal(single ? Math.ulp((float) value) : Math.ulp(value)).divide(BigDecimal.TWO));
            assertRead(half.toString());
            assertRead(half.round(new MathContext(19, RoundingMode.UP)).toString());
            assertRead(half.round(new MathContext(19, RoundingMode.DOWN)).toString());
        });
        Stream.of(
                        "0e999999999999999999999",
                        "-1e-400",
                        "1e400",
                        "1.7976931348623159e308",
                        "0.000000000000000000000001",
                        "+.5",
                        "5.")
                .forEach(NumberTextTest::assertRead);
    }

    @Test
    void onlyTheGrammarOfNumbersIsRead() {
        String letters = "0011599+-..eE/:, dxé";
        for (int i = 0; i < DRAWS; i++) {
            String text = random.ints(random.nextInt(7), 0, letters.length())
                    .mapToObj(at -> letters.substring(at, at + 1))
                    .collect(Collectors.joining());
            Span span = Span.of(text);
            boolean isNumber = text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
            assertThat(FloatParsing.doubleBits(span.bytes, span.offset, span.length) != FloatParsing.REFUSED)
                    .as(text)
                    .isEqualTo(isNumber);
            assertThat(Parsing.shortInteger(span.bytes, span.offset, span.length))
                    .as(text)
                    .isEqualTo(text.matches("[+-]?\\d+") ? Long.parseLong(text) : Parsing.REFUSED);
            BigDecimal value = isNumber && Math.abs(Double.parseDouble(text)) < 1e6
                    ? new BigDecimal(text).movePointRight(2)
                    : null;
            assertThat(DecimalParsing.unscaled(span.bytes, span.offset, span.length, 8, 2, true))
                    .as(text)
                    .isEqualTo(value == null ? Parsing.REFUSED : value.longValue());
        }
    }

    @Test
    void oneOtherByteAnywhereAmongManyDigitsIsNoticed() {
        for (int length = 1; length <= 26; length++) {
            String digits = "98765432109876543210987654".substring(0, length);
            for (int at = 0; at < length; at++) {
                for (char other : "7+-./:é".toCharArray()) {
                    String text = digits.substring(0, at) + other + digits.substring(at + 1);
                    Span span = Span.of(text);
                    assertThat(Parsing.shortInteger(span.bytes, span.offset, span.length))
                            .as(text)
                            .isEqualTo(text.matches("[+-]?\\d{1,18}") ? Long.parseLong(text) : Parsing.REFUSED);
                    assertThat(FloatParsing.doubleBits(span.bytes, span.offset, span.length))
                            .as(text)
                            .isEqualTo(
                                    text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)")
                                            ? Double.doubleToRawLongBits(Double.parseDouble(text))
                                            : FloatParsing.REFUSED);
                }
            }
        }
    }

    @Test
    void integersAndDecimalsAreWrittenAndReadBack() {
        for (int i = 0; i < DRAWS; i++) {
            BigInteger magnitude = i % 2 == 0
                    ? new BigInteger(random.nextInt(127), random)
                    : BigInteger.TEN.pow(random.nextInt(38)).subtract(BigInteger.valueOf(random.nextInt(2)));
            BigDecimal value =
                    new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), random.nextInt(39));
            long low = value.unscaledValue().longValue();
            long high = Words.high(value);
            assertThat(written(Numerals.INTEGER_BYTES, out -> Numerals.integer(low, out, 0)))
                    .isEqualTo(Long.toString(low));
            assertThat(written(Numerals.INTEGER_BYTES, out -> Numerals.unsigned(low, out, 0)))
                    .isEqualTo(Long.toUnsignedString(low));
            assertThat(written(Numerals.DECIMAL_BYTES, out -> Numerals.decimal(low, high, value.scale(), out, 0)))
                    .isEqualTo(value.toPlainString());
            Span whole = Span.of(Long.toString(low));
            long known = Parsing.shortInteger(whole.bytes, whole.offset, whole.length);
            assertThat(Parsing.integer(known, whole.bytes, whole.offset, whole.length, 10))
                    .isEqualTo(low);
            Span span = Span.of(value.toString());
            long plain = DecimalParsing.plain(span.bytes, span.offset, span.length, 38, value.scale());
            Function<Boolean, Long> word = isHigh ->
                    DecimalParsing.word(plain, span.bytes, span.offset, span.length, 38, value.scale(), false, isHigh);
            assertThat(Words.join(word.apply(false), word.apply(true))).isEqualTo(value.unscaledValue());
        }
    }

    @Test
    void aFloatIsScaledWithOneRounding() {
        doubles().forEach(value -> {
            int scale = random.nextInt(19);
            BigInteger exact = new BigDecimal(value)
                    .setScale(scale, RoundingMode.HALF_EVEN)
                    .unscaledValue();
            assertThat(Conversions.unscaled(value, Math.powExact(10L, scale)))
                    .isEqualTo(exact.bitLength() < 64 ? exact.longValue() : Long.MIN_VALUE);
        });
    }

    @Test
    void everyHalfIsRoundedToAsTheJdkDoes() {
        for (int bits = Short.MIN_VALUE; bits <= Short.MAX_VALUE; bits++) {
            int single = Float.floatToRawIntBits(Float.float16ToFloat((short) bits));
            for (int step : new int[] {0, 0xFFF, 0x1000, 0x1001, 0x40_0000}) {
                float value = Float.intBitsToFloat(single + step);
                assertThat(Float.floatToIntBits(Halves.round(value)))
                        .isEqualTo(Float.floatToIntBits(Float.float16ToFloat(Float.floatToFloat16(value))));
            }
        }
    }
}
