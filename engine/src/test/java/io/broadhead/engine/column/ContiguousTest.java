package io.broadhead.engine.column;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.query.Searches;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ContiguousTest {
    private static final DataType CODED = DataType.dictionary(DataType.STRING);
    private static final DataType ENTRY =
            DataType.struct(Schema.of(List.of("on", "name"), List.of(DataType.BOOLEAN, CODED)));

    /// Chunks that were built apart, and start and end within their buffers' bytes.
    private static Column inChunks(DataType type, DataType stored, int chunkRows, LongFunction<Object> values) {
        return new Column(
                type,
                LongStream.range(0, 5)
                        .mapToObj(chunk -> Column.ofBoxed(
                                stored,
                                chunkRows + 3,
                                row -> row < 3 ? values.apply(row) : values.apply(chunk * chunkRows + row - 3)))
                        .flatMap(column -> column.slice(3, chunkRows).chunks().stream())
                        .toList());
    }

    /// Joins the chunks, and checks every row, in order and picked backwards.
    private static Chunk assertJoins(Column column, LongFunction<Object> values) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            Chunk joined = column.contiguous(new Context(memory, 2, Simd.best(), Thread.currentThread()));
            int rows = joined.length();
            assertThat(rows).isEqualTo(column.length());
            Column whole = new Column(column.type(), List.of(joined));
            assertThat(boxed(whole))
                    .isEqualTo(LongStream.range(0, rows).mapToObj(values).toList());
            assertThat(boxed(Searches.take(whole, Column.ofBoxed(DataType.INT64, rows, row -> rows - 1 - row))))
                    .isEqualTo(boxed(whole).reversed());
            return joined;
        }
    }

    private static List<Object> boxed(Column column) {
        List<Object> values = new ArrayList<>();
        column.forEachBatch((batch, count) -> IntStream.range(0, count).forEach(row -> values.add(batch.get(row))));
        return values;
    }

    @Test
    void bitsMeetWithinAByte() {
        LongFunction<Object> flags = row -> (row > 30 && row % 7 == 0) ? null : row % 3 == 0;
        assertJoins(inChunks(DataType.BOOLEAN, DataType.BOOLEAN, 13, flags), flags);
    }

    @Test
    void stringsOfEveryLengthKeepTheirOwnBuffers() {
        LongFunction<Object> text =
                row -> row % 50 == 0 ? null : (row + "-é-and-some-more-text-to-cut-up").substring(0, (int) (row % 30));
        Column column = inChunks(DataType.STRING, DataType.STRING, 2501, text);
        assertThat(assertJoins(column, text).text())
                .containsAll(column.chunks().getLast().text());
    }

    @Test
    void smallDictionariesAreMerged() {
        LongFunction<Object> words = row -> row % 9 == 0 ? null : "word " + row / 150;
        assertThat(assertJoins(inChunks(DataType.STRING, CODED, 200, words), words)
                        .codebook()
                        .size())
                .isEqualTo(7);
    }

    @Test
    void largeDictionariesStayOnlyInADictionaryType() {
        LongFunction<Object> words = row -> row % 9 == 0 ? null : "a word that is long " + row;
        assertThat(assertJoins(inChunks(DataType.STRING, CODED, 200, words), words)
                        .codebook())
                .isNull();
        assertThat(assertJoins(inChunks(CODED, CODED, 200, words), words).codebook())
                .isNotNull();
        assertThat(assertJoins(inChunks(CODED, CODED, 1, words), words).codebook())
                .isNotNull();
    }

    @Test
    void listsAreMovedToTheirPlaceAmongAllElements() {
        LongFunction<Object> lists = row -> row % 11 == 0
                ? null
                : Collections.nCopies(row < 100 ? 0 : (int) row % 4, Map.of("on", row % 2 == 0, "name", "n" + row));
        DataType type = DataType.list(ENTRY);
        assertJoins(inChunks(type, type, 67, lists), lists);
    }

    @Test
    void takenListsShareTheirElementsUnlessTheyUseFewOfThem() {
        Column lists = Column.ofBoxed(DataType.list(DataType.INT64), 10_000, row -> List.of(row, row));
        Chunk elements = lists.chunks().getFirst().elements();
        assertThat(Searches.take(lists, Column.rowNumbers(9000))
                        .chunks()
                        .getFirst()
                        .elements())
                .isSameAs(elements);
        assertThat(Searches.take(lists, Column.rowNumbers(10))
                        .chunks()
                        .getFirst()
                        .elements()
                        .length())
                .isEqualTo(20);
    }
}
