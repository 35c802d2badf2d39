package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.broadhead.DataFrame;
import io.broadhead.JsonOptions;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Pyarrow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;
import org.jspecify.annotations.Nullable;

/// JSON goes both ways between Broadhead and pyarrow, and gives the same table however it is cut.
@StatisticsReport(StatisticsReportMode.OFF)
class JsonTest {
    private static final JsonOptions DEFAULTS = JsonOptions.defaults();
    private static final List<String> PIECES = List.of(
            "a",
            "word",
            "1",
            ",",
            ":",
            "{",
            "}",
            "[",
            "]",
            "\"",
            "\\",
            "\n",
            "\t",
            "\u0001",
            " ",
            "é",
            "🏹",
            "x".repeat(70));
    private static final List<DataType> INFERRED = List.of(
            DataType.BOOLEAN, DataType.INT64, DataType.FLOAT64, DataType.STRING, DataType.timestamp(TimeUnit.SECOND));
    private static final List<DataType> GIVEN = List.of(
            DataType.INT8,
            DataType.UINT32,
            DataType.FLOAT32,
            DataType.decimal(25, 3),
            DataType.timestamp(TimeUnit.NANOSECOND),
            DataType.timestamp(TimeUnit.MICROSECOND, "UTC"));

    private static String text(Dice dice) {
        return String.join("", dice.several(0, 4, () -> dice.pick(PIECES)));
    }

    private static Schema schema(List<DataType> leaves, int depth, Dice dice) {
        List<String> names =
                dice.several(1, 4, () -> text(dice)).stream().distinct().toList();
        return Schema.of(
                names, names.stream().map(_ -> type(leaves, depth, dice)).toList());
    }

    private static DataType type(List<DataType> leaves, int depth, Dice dice) {
        if (depth == 0 || !dice.oneIn(3)) {
            return dice.pick(leaves);
        }
        return dice.oneIn(2)
                ? DataType.list(type(leaves, depth - 1, dice))
                : DataType.struct(schema(leaves, depth - 1, dice));
    }

    private static @Nullable Object valueOrNull(DataType type, Dice dice) {
        return dice.oneIn(5) ? null : value(type, dice);
    }

    private static Object value(DataType type, Dice dice) {
        Random random = dice.random();
        return switch (type) {
            case DataType.Bool _ -> random.nextBoolean();
            case DataType.Int(int bits, boolean signed) ->
                signed ? random.nextLong() >> random.nextInt(64 - bits, 64) : random.nextLong(1L << bits);
            case DataType.Floating(int bits) when bits == Float.SIZE -> (float) random.nextGaussian();
            case DataType.Floating _ ->
                dice.pick(List.of(
                        random.nextInt(-9999, 9999) / 100.0,
                        Math.scalb(random.nextGaussian(), random.nextInt(-1080, 1030)),
                        dice.oneIn(9) ? Double.NaN : 1e10));
            case DataType.Decimal _ -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3);
            case DataType.Timestamp(TimeUnit unit, String zone) -> {
                Instant instant = Instant.ofEpochSecond(
                        random.nextInt(), unit == TimeUnit.SECOND ? 0 : 1000L * random.nextInt(1_000_000));
                yield zone == null ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
            }
            // pyarrow miscounts the nulls that come before the first value among a list's elements.
            case DataType.ListOf(DataType element) ->
                IntStream.range(0, dice.between(0, 3))
                        .mapToObj(i -> i == 0 ? value(element, dice) : valueOrNull(element, dice))
                        .toList();
            case DataType.StructOf(Schema fields) -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                fields.names().forEach(name -> members.put(name, valueOrNull(fields.dtype(name), dice)));
                yield members;
            }
            default -> text(dice);
        };
    }

    private static DataFrame table(List<DataType> leaves, Dice dice) {
        Schema schema = schema(leaves, 3, dice);
        int rows = dice.between(1, 30);
        return DataFrame.of(schema.names().stream()
                .map(name -> Series.of(
                        name,
                        schema.dtype(name),
                        dice.several(rows, rows, () -> valueOrNull(schema.dtype(name), dice))))
                .toList());
    }

    private static byte[] written(DataFrame frame, boolean array) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (array) {
            frame.writeJson(out);
        } else {
            frame.writeNdjson(out);
        }
        return out.toByteArray();
    }

    private static JsonOptions cutAnywhere(JsonOptions options, Dice dice) {
        return options.withChunkBytes(dice.between(1, 300)).withSampleRows(dice.between(1, 40));
    }

    @Property(tries = 150)
    void pyarrowReadsWhatIsWritten(@ForAll Random random) {
        DataFrame frame = table(Stream.concat(INFERRED.stream(), GIVEN.stream()).toList(), new Dice(random));
        assertThat(Pyarrow.readJson(written(frame, false), "error", frame.head(0)))
                .isEqualTo(frame);
    }

    /// Python leaves out some nulls, shuffles some keys, and picks spaces, escapes and layout by the seed.
    @Property(tries = 200)
    void whatPythonWritesIsInferredAsByPyarrow(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = table(INFERRED, dice);
        int seed = random.nextInt();
        byte[] lines = Pyarrow.writeJson(frame, seed, false);
        assertThat(DataFrame.readJson(
                        dice.oneIn(2) ? lines : Pyarrow.writeJson(frame, seed, true), cutAnywhere(DEFAULTS, dice)))
                .isEqualTo(Pyarrow.readJson(lines, "infer", DataFrame.of(List.of())));
    }

    @Property(tries = 150)
    void unexpectedFieldsAreTreatedAsByPyarrow(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = table(INFERRED, dice);
        byte[] text = Pyarrow.writeJson(frame, random.nextInt(), false);
        Schema given = someOf(frame.schema(), dice);
        DataFrame typed = DataFrame.of(given.names().stream()
                .map(name -> Series.of(name, given.dtype(name), List.of()))
                .toList());
        JsonOptions.UnexpectedFields behavior =
                dice.oneIn(2) ? JsonOptions.UnexpectedFields.INFER : JsonOptions.UnexpectedFields.IGNORE;
        assertThat(DataFrame.readJson(
                        text, cutAnywhere(DEFAULTS, dice).withSchema(given).withUnexpectedFields(behavior)))
                .isEqualTo(Pyarrow.readJson(text, behavior.name().toLowerCase(Locale.ROOT), typed));
    }

    private static Schema someOf(Schema fields, Dice dice) {
        List<String> names = dice.several(1, fields.size(), () -> dice.pick(fields.names())).stream()
                .distinct()
                .toList();
        return Schema.of(
                names,
                names.stream().map(name -> someOf(fields.dtype(name), dice)).toList());
    }

    private static DataType someOf(DataType type, Dice dice) {
        return switch (type) {
            case DataType.StructOf(Schema fields) -> DataType.struct(someOf(fields, dice));
            case DataType.ListOf(DataType element) -> DataType.list(someOf(element, dice));
            default -> type;
        };
    }

    @Property(tries = 300)
    void everyTypeReadsBackWithItsSchemaAtTheRowsThatAFilterKeeps(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType type = Stream.generate(() -> EveryType.of(3, dice))
                .filter(JsonTest::hasJsonForm)
                .findFirst()
                .orElseThrow();
        int count = dice.oneIn(25) ? dice.between(2040, 2100) : dice.between(0, 40);
        Rows rows = Nesting.rows(Schema.of(List.of("k"), List.of(type)), count, dice.oneIn(3), dice);
        DataFrame frame = Frames.of(rows, Conditions.forRows(count, dice)).withRowIndex("row");
        LazyFrame scan = LazyFrame.scanNdjson(
                written(frame, dice.oneIn(2)),
                DEFAULTS.withSchema(frame.schema()).withChunkBytes(dice.oneIn(2) ? dice.between(40, 4000) : 1 << 20));
        assertThat(scan.collect()).isEqualTo(frame);
        Expr some = col("row").mod(dice.between(2, 9)).eq(1);
        assertThat(scan.filter(some).collect()).isEqualTo(frame.filter(some));
    }

    private static boolean hasJsonForm(DataType type) {
        return !(type.decoded() instanceof DataType.MonthDayNano || type.decoded() instanceof DataType.UnionOf)
                && Layout.children(type).stream().allMatch(JsonTest::hasJsonForm);
    }

    /// Every column is given as text, so that only syntax can be at fault.
    @Property(tries = 500)
    void damagedTextIsRefusedJustWhenJacksonRefusesItAndAlikeAtEveryChunkSize(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = table(List.of(DataType.BOOLEAN, DataType.INT8, DataType.FLOAT32, DataType.STRING), dice)
                .head(4);
        boolean array = dice.oneIn(2);
        byte[] text = written(frame, array);
        text[dice.between(1, text.length - 1)] =
                dice.oneIn(4) ? (byte) dice.between(1, 255) : dice.pick(PIECES).getBytes(UTF_8)[0];
        List<String> names = frame.schema().names();
        JsonOptions options = DEFAULTS.withSchema(Schema.of(names, Collections.nCopies(names.size(), DataType.STRING)))
                .withUnexpectedFields(JsonOptions.UnexpectedFields.IGNORE);
        Object outcome = outcome(text, options);
        assertThat(outcome(text, options.withChunkBytes(dice.between(1, 200)).withSampleRows(1)))
                .isEqualTo(outcome);
        if (!(outcome instanceof String message && message.contains("specified twice"))) {
            assertThat(outcome instanceof DataFrame)
                    .as("%s for %s", outcome, new String(text, UTF_8))
                    .isEqualTo(holdsRows(text, array));
        }
    }

    private static Object outcome(byte[] text, JsonOptions options) {
        try {
            return DataFrame.readJson(text, options);
        } catch (FileException failure) {
            return failure.getMessage();
        }
    }

    private static boolean holdsRows(byte[] text, boolean array) {
        ObjectMapper mapper = new ObjectMapper();
        try (JsonParser parser = mapper.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString())) {
            List<JsonNode> roots = mapper.readValues(parser, JsonNode.class).readAll();
            return array
                    ? roots.size() == 1 && roots.getFirst().valueStream().allMatch(JsonNode::isObject)
                    : roots.stream().allMatch(JsonNode::isObject);
        } catch (IOException _) {
            return false;
        }
    }
}
