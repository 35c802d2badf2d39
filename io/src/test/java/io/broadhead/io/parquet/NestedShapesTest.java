package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Column;
import io.broadhead.expr.FileException;
import io.broadhead.io.Tables;
import io.broadhead.io.parquet.HandMadeFile.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The shapes are those of the format's rules for backward compatibility.
class NestedShapesTest {
    @TempDir
    Path folder;

    private String read(HandMadeFile file, int rows) throws IOException {
        Column column = Tables.read(file.write(folder.resolve("t.parquet"), rows))
                .columns()
                .getFirst();
        return column.type() + " " + Tables.values(column);
    }

    private void assertRefused(HandMadeFile file, int rows, String cause) {
        assertThatThrownBy(() -> read(file, rows))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("t.parquet", cause);
    }

    private static HandMadeFile twoLevels(Page... pages) {
        return new HandMadeFile("optional x 1 LIST", "repeated e").leaf("x.e", pages);
    }

    @Test
    void aRepeatedLeafIsTheElement() throws IOException {
        assertThat(read(twoLevels(Page.of("0100", "2201", 7, 8)), 3)).isEqualTo("(list i32) [[7, 8], null, []]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            array   | (list (struct "a" i32)) [[{a=7}, {a=8}]]
            x_tuple | (list (struct "a" i32)) [[{a=7}, {a=8}]]
            bag     | (list i32) [[7, 8]]
            """)
    void theNameOfAGroupOfOneFieldSaysWhetherItIsTheElement(String name, String expected) throws IOException {
        HandMadeFile file = new HandMadeFile("optional x 1 LIST", "repeated " + name + " 1", "required a");

        assertThat(read(file.leaf("x." + name + ".a", Page.of("01", "22", 7, 8)), 1))
                .isEqualTo(expected);
    }

    private static HandMadeFile pairs(String annotation, Page first, Page second) {
        return new HandMadeFile("optional x 1 " + annotation, "repeated e 2", "required a", "optional b")
                .leaf("x.e.a", first)
                .leaf("x.e.b", second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIST          | (list (struct "a" i32 "b" i32)) [[{a=1, b=5}, {a=2, b=null}], []]
            MAP           | (map i32 i32) [{1=5, 2=null}, {}]
            MAP_KEY_VALUE | (map i32 i32) [{1=5, 2=null}, {}]
            """)
    void aRepeatedGroupOfTwoFieldsIsTheElementOrTheEntry(String annotation, String expected) throws IOException {
        assertThat(read(pairs(annotation, Page.of("010", "221", 1, 2), Page.of("010", "321", 5)), 2))
                .isEqualTo(expected);
    }

    @Test
    void aRowMaySpanPages() throws IOException {
        HandMadeFile file = twoLevels(Page.of("001", "222", 1, 2, 3), Page.of("1", "2", 4), Page.of("10", "20", 5));

        assertThat(read(file, 3)).isEqualTo("(list i32) [[1], [2, 3, 4, 5], null]");
    }

    /// The repetition levels are 0 1 0 0 and the definition levels 2 2 0 1.
    @Test
    void bitPackedLevelsStartAtTheMostSignificantBit() throws IOException {
        Page page = new Page(4, Encoding.BIT_PACKED, new byte[] {0b0100_0000, (byte) 0b10_10_00_01}, 7, 8);

        assertThat(read(twoLevels(page), 3)).isEqualTo("(list i32) [[7, 8], null, []]");
    }

    @Test
    void levelsThatNoListCouldHaveAreRefused() {
        assertRefused(twoLevels(Page.of("10", "22", 1, 2)), 1, "impossible levels");
        assertRefused(twoLevels(Page.of("01", "02", 1)), 1, "impossible levels");
        assertRefused(twoLevels(Page.of("01", "21", 1)), 1, "impossible levels");
        assertRefused(twoLevels(Page.of("0", "3", 1)), 1, "impossible levels");
    }

    @Test
    void listsMustBeAsManyAsTheRows() {
        assertRefused(twoLevels(Page.of("01", "22", 1, 2)), 2, "pages end before its rows do");
        assertRefused(twoLevels(Page.of("00", "22", 1, 2)), 1, "more rows than its row group");
    }

    @Test
    void fieldsThatCutTheirListsDifferentlyAreRefused() {
        assertRefused(
                pairs("LIST", Page.of("010", "222", 1, 2, 3), Page.of("001", "333", 1, 2, 3)),
                2,
                "fields of a struct have different rows");
    }

    @Test
    void aNullKeyIsRefused() {
        HandMadeFile file = new HandMadeFile("required x 1 MAP", "repeated e 2", "optional a", "required b")
                .leaf("x.e.a", Page.of("0", "1"))
                .leaf("x.e.b", Page.of("0", "1", 5));

        assertRefused(file, 1, "a map's key is null");
    }

    @Test
    void aSchemaOfAnyDepthIsRefusedByName() {
        assertRefused(
                new HandMadeFile(Collections.nCopies(20_000, "optional x 1").toArray(String[]::new)),
                0,
                "more than 32 deep");
    }
}
