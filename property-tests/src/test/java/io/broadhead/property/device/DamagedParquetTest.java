package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Sampling;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// Whatever a page says, a query on the device ends as it does on the CPU: with the same rows or the same error.
class DamagedParquetTest {
    private static final int ROWS = 70;

    @TempDir
    Path folder;

    private static Series series(String name, DataType type, IntFunction<Object> value) {
        return Loads.series(name, type, ROWS, i -> i % 6 == 1 ? null : value.apply(i));
    }

    /// The rows, or the error's message.
    private static Object outcome(Path file, QueryOptions options) {
        try {
            return Outcome.Done.of(
                    EncodedFiles.throughAStage(LazyFrame.scan(file)).collect(options));
        } catch (FileException e) {
            return e.getMessage();
        }
    }

    private Path write(DataFrame frame, EncodedFiles.Style style, int version) throws IOException {
        return EncodedFiles.write(
                frame,
                style,
                "\"write_statistics\": false, \"max_rows_per_page\": 40, \"data_page_version\": \"" + version + ".0\"",
                folder.resolve("damaged.parquet"));
    }

    @ParameterizedTest
    @EnumSource
    void anyByteOfAPageMayBeWrong(EncodedFiles.Style style) throws IOException {
        Parity.assumeADevice();
        Random random = new Random(style.ordinal());
        List<Series> columns = List.of(
                series("flag", DataType.BOOLEAN, i -> i > 30 || i % 3 == 0),
                series("small", DataType.INT8, i -> i % 5),
                series("time", DataType.time(TimeUnit.MICROSECOND), i -> LocalTime.ofSecondOfDay(i % 9)),
                series("price", DataType.decimal(21, 0), i -> BigDecimal.valueOf(i % 7 - 3)),
                series("key", DataType.fixedBinary(2), i -> new byte[] {7, (byte) (i % 3)}),
                series("name", DataType.STRING, i -> i % 20 == 0 ? "a name too long for its view" : "é" + i % 5));
        Set<Class<?>> kinds = new HashSet<>();
        for (Series column : columns) {
            Path file = write(column.toFrame(), style, 1 + random.nextInt(2));
            EncodedFiles.assertDecodesAll(file);
            byte[] sound = Files.readAllBytes(file);
            int footer = ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).getInt(sound.length - 8);
            for (int turn = 0; turn < (Sampling.FULL ? 250 : 30); turn++) {
                byte[] damaged = sound.clone();
                int at = random.nextInt(4, sound.length - 8 - footer);
                damaged[at] =
                        (byte) (random.nextBoolean() ? damaged[at] ^ 1 << random.nextInt(8) : random.nextInt(256));
                Files.write(file, damaged);
                Object expected = outcome(file, Broadhead.CPU);
                assertThat(outcome(file, Parity.GPU))
                        .as("%s with %d at %d", column.name(), damaged[at], at)
                        .isEqualTo(expected);
                kinds.add(expected.getClass());
            }
        }
        assertThat(kinds).containsExactlyInAnyOrder(Outcome.Done.class, String.class);
    }

    /// The host looks at no value, so only a kernel can have found these.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PLAIN      | str | ab cd ef | 6364         | 63ff         | a string is not UTF-8
            PLAIN      | i8  | 17 18 19 | 12000000     | 12010000     | a value does not fit the type i8
            DICTIONARY | str | ab cd ef | 02032400     | 02033400     | a code lies outside its dictionary
            DICTIONARY | i8  | 17 18 19 | 02032400     | 02033400     | a code lies outside its dictionary
            DELTA      | i8  | 60 61 62 | 800104037802 | 80010403787e | a value does not fit the type i8
            SPLIT      | str | ab cd ef | 800104030400 | 800104030402 | a page ends before its values do
            SPLIT      | str | ab cd ef | 800104030400 | 800104030405 | a string has an impossible length
            DELTA      | str | ab cd ef | 800104030000 | 800104030200 | a string has an impossible length
            DELTA      | str | ab cd ef | 800104030000 | 800104030006 | a string has an impossible length
            """)
    void aKernelFindsADamagedValueAndTheCpuWordsIt(
            EncodedFiles.Style style, String type, String values, String sound, String damaged, String error)
            throws IOException {
        Parity.assumeADevice();
        Series column =
                Series.ofString("x", values.split(" ", -1)).cast(type.equals("i8") ? DataType.INT8 : DataType.STRING);
        Path file = write(column.toFrame(), style, 1);
        String bytes = HexFormat.of().formatHex(Files.readAllBytes(file));
        assertThat(bytes).containsOnlyOnce(sound);
        Files.write(file, HexFormat.of().parseHex(bytes.replace(sound, damaged)));

        assertThat(outcome(file, Parity.GPU))
                .isEqualTo(outcome(file, Broadhead.CPU))
                .asString()
                .endsWith(error);
    }
}
