package io.broadhead.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Strings survive being stored as views and loaded again, however they lie.
class ViewsTest {
    private static final int ROWS = 9000;

    private final MemoryBudget memory = MemoryBudget.byDefault();
    private final Random random = new Random(1);

    @AfterEach
    void close() {
        memory.close();
    }

    /// One in `every` may be long, or else all are if that is 0.
    private List<String> strings(int every) {
        return IntStream.range(0, ROWS)
                .mapToObj(_ -> random.ints(
                                every == 0
                                        ? random.nextInt(13, 70)
                                        : random.nextInt(random.nextInt(every) == 0 ? 70 : 13),
                                'a',
                                'z')
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .toList();
    }

    private static Column column(List<String> strings) {
        return Column.ofBoxed(DataType.STRING, strings.size(), row -> strings.get((int) row));
    }

    private static List<Object> values(Vec vec, int count) {
        return IntStream.range(0, count).mapToObj(vec::get).toList();
    }

    private static List<Object> values(Column column) {
        List<Object> values = new ArrayList<>();
        column.forEachBatch((vec, count) -> values.addAll(values(vec, count)));
        return values;
    }

    private Column stored(ColumnBuilder builder, Column source) {
        source.forEachBatch(builder::append);
        return builder.finish();
    }

    private static Set<Long> buffers(Column column) {
        return column.chunks().stream()
                .flatMap(chunk -> chunk.text().stream())
                .map(MemorySegment::address)
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource({
        "0, 4, false",
        "0, 0, true",
        "1, 0, false",
        "1, 4, false",
        "1, 200, false",
        "1, 0, true",
        "30, 0, false",
        "30, 4, true"
    })
    void stringsAreStoredFromWhereverTheyLieInAnArray(int every, int gap, boolean backwards) {
        List<String> strings = strings(every);
        ColumnBuilder builder = new ColumnBuilder(DataType.STRING, memory, 0);
        Vec vec = new Vec(DataType.STRING, 1000);
        for (int start = 0; start < ROWS; start += 1000) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int i = 0; i < 1000; i++) {
                int row = backwards ? 999 - i : i;
                bytes.writeBytes("#".repeat(gap).getBytes(UTF_8));
                vec.longs()[row] =
                        Vec.span(bytes.size(), strings.get(start + row).length());
                bytes.writeBytes(strings.get(start + row).getBytes(UTF_8));
            }
            vec.borrowText(bytes.toByteArray());
            builder.append(vec, 1000);
        }
        Column column = builder.finish();

        assertThat(values(column)).isEqualTo(strings);
        MemorySegment views = column.chunks().getFirst().values();
        for (int row = 0; row < 1000; row++) {
            String string = strings.get(row);
            int kept = string.length() <= 12 ? 12 : 4;
            assertThat(views.asSlice(16L * row + 4, kept).toArray(ValueLayout.JAVA_BYTE))
                    .isEqualTo(Arrays.copyOf(string.getBytes(UTF_8), kept));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, -1, 0, 4001})
    void rowsAreLoadedAtAnyStride(int stride) {
        List<String> strings = strings(1);
        Chunk chunk = Concatenation.of(
                DataType.STRING,
                Stream.of(strings.subList(0, 700), strings.subList(700, ROWS))
                        .flatMap(part -> column(part).chunks().stream())
                        .toList(),
                memory,
                (count, task) -> IntStream.range(0, count).forEach(task));
        int[] rows = IntStream.range(0, Batch.MAX_ROWS)
                .map(i -> Math.floorMod(i * stride, ROWS))
                .toArray();

        assertThat(values(chunk.load(0, rows, rows.length, new Vec(DataType.STRING, rows.length)), rows.length))
                .isEqualTo(Arrays.stream(rows).mapToObj(strings::get).toList());
    }

    @Test
    void textThatWasLoadedIsSharedUnlessItIsLittleOrMustBeCopied() {
        List<String> strings = strings(1);
        Column source = column(strings);
        Column shared = stored(new ColumnBuilder(DataType.STRING, memory, 0), source);
        Column copied = stored(ColumnBuilder.copying(DataType.STRING, memory, 0), source);
        Column few = stored(new ColumnBuilder(DataType.STRING, memory, 0), source.slice(0, 20));

        assertThat(values(shared)).isEqualTo(strings);
        assertThat(values(copied)).isEqualTo(strings);
        assertThat(buffers(shared)).containsAnyElementsOf(buffers(source));
        assertThat(buffers(copied)).doesNotContainAnyElementsOf(buffers(source));
        assertThat(buffers(few)).doesNotContainAnyElementsOf(buffers(source));
    }
}
