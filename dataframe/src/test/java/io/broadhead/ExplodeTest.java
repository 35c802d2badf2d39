package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ExplodeTest {
    private static final DataFrame FRAME = DataFrame.of(
            Series.ofString("id", "a", "b", "c", "d"),
            series("n", INTS, of(1, null), of(), null, of(4)),
            series("w", WORDS, of("x", "y"), null, of(), of("z")),
            series("p", POINT, point(1, of("t")), null, point(3, null), point(null, of())));

    @Test
    void anEmptyOrNullListGivesOneNull() {
        DataFrame exploded = FRAME.explode("n");
        assertThat(exploded.column("id").toList()).containsExactly("a", "a", "b", "c", "d");
        assertThat(exploded.column("n")).isEqualTo(series("n", DataType.INT64, 1, null, null, null, 4));
        assertThat(exploded.column("w").toList()).isEqualTo(of(of("x", "y"), of("x", "y"), null, of(), of("z")));
        assertThat(FRAME.column("n").explode()).isEqualTo(exploded.column("n"));
    }

    @Test
    void severalColumnsExplodeSideBySide() {
        assertThat(FRAME.explode("n", "w").column("w").toList()).containsExactly("x", "y", null, null, "z");
    }

    @Test
    void listsOfUnequalLengthNameTheirColumnsAndRow() {
        assertThatThrownBy(() -> FRAME.withColumns(col("w").list().head(1)).explode("n", "w"))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("at row 0 of its input \"n\" has 2 elements and \"w\" has 1");
    }

    @Test
    void aListMayBeLongerThanABatch() {
        List<Long> numbers = LongStream.range(0, 4096).boxed().toList();
        assertThat(series("n", INTS, numbers.subList(0, 1), numbers.subList(1, 4096))
                        .explode()
                        .toList())
                .isEqualTo(numbers);
    }

    @Test
    void otherTypesAreRefusedBeforeDataIsRead() {
        assertThatThrownBy(() -> FRAME.lazy().explode("id").schema())
                .isInstanceOf(InvalidQueryException.class)
                .hasMessage("explode takes lists, but the column \"id\" is str");
        assertThatThrownBy(() -> FRAME.lazy().explode("n", "n").schema())
                .hasMessageContaining("one or more different columns");
        assertThatThrownBy(() -> FRAME.lazy().unnest("n"))
                .hasMessage("unnest takes structs, but the column \"n\" is (list i64)");
    }

    @Test
    void theJsonOpIsRead() {
        String json = """
                {"op": "explode", "columns": ["n"], "input": {"op": "scan", "source": "t"}}""";
        assertThat(LazyFrame.fromJson(json, Map.of("t", FRAME.lazy())).collect().height())
                .isEqualTo(5);
    }

    @Test
    void onlyAFilterOnOtherColumnsRunsFirst() {
        LazyFrame query = FRAME.lazy().explode("n").filter(col("id").ne("d")).filter(col("n").gt(0));
        assertThat(query.explain()).containsSubsequence("(col \"n\")", "explode [n]", "(col \"id\")");
        assertThat(query.collect().column("n").toList()).containsExactly(1L);
    }

    @Test
    void unnestPutsTheFieldsInTheirStructsPlace() {
        DataFrame flat = FRAME.select("p", "id").unnest("p");
        assertThat(flat.schema().names()).containsExactly("x", "tags", "id");
        assertThat(flat.column("x").toList()).isEqualTo(of(1, null, 3, null));
        assertThatThrownBy(() -> FRAME.rename("id", "x").unnest("p"))
                .hasMessageContaining("two columns are named \"x\"");
    }

    @Test
    void aStructThatIsOnlyTakenApartIsNeverBuilt() {
        LazyFrame query = FRAME.lazy().select(struct("id", "n").alias("s")).unnest("s");
        assertThat(query.explain()).doesNotContain("make_struct", "struct_field");
        assertThat(query.collect()).isEqualTo(FRAME.select("id", "n"));
    }

    @Test
    void columnsThatNothingReadsAreNotRepeated() {
        assertThat(FRAME.lazy().explode("n").select("id").explain())
                .contains("explode [n]")
                .contains("[id, n]")
                .doesNotContain("w, p");
    }

    @Test
    void aLimitCountsElements() {
        assertThat(FRAME.lazy().explode("n").head(3).collect().column("id").toList())
                .containsExactly("a", "a", "b");
    }
}
