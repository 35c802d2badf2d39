package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.coalesce;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.concatList;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.struct;
import static io.broadhead.expr.Exprs.when;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.Scalar;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NestedExpressionsTest {
    private static final DataFrame FRAME = DataFrame.of(
            series("a", INTS, of(1, null), null, of(), of(300)),
            series("b", DataType.list(DataType.INT16), of(1, null), of(2), null, of(3)),
            series("p", POINT, point(1, of("x")), null, point(null, null), point(4, of())));

    private static List<Object> values(Expr expr) {
        return FRAME.select(expr.alias("out")).column("out").toList();
    }

    @Test
    void aFieldOfANullStructIsNull() {
        assertThat(values(col("p").struct().field("x"))).isEqualTo(of(1, null, null, 4));
        assertThat(values(col("p").isNull())).containsExactly(false, true, false, false);
        assertThat(FRAME.select(col("p").struct().field("tags")).schema().names())
                .containsExactly("tags");
    }

    @Test
    void anUnknownFieldSuggestsTheNearest() {
        assertThatThrownBy(() -> values(col("p").struct().field("tag")))
                .hasMessageContaining("no field \"tag\"; did you mean \"tags\"?");
    }

    @Test
    void aStructTakesItsFieldsNames() {
        assertThat(values(struct(
                        col("a").list().len().alias("x"), col("p").struct().field("tags"))))
                .containsExactly(point(2, of("x")), point(null, null), point(0, null), point(1, of()));
        assertThatThrownBy(() -> values(struct("a", "a"))).hasMessageContaining("two columns are named \"a\"");
    }

    @Test
    void choicesPickAmongColumnsAndLiterals() {
        assertThat(values(coalesce(col("a"), col("b")))).isEqualTo(of(of(1, null), of(2), of(), of(300)));
        assertThat(values(col("a").fillNull(List.of()))).isEqualTo(of(of(1, null), of(), of(), of(300)));
        assertThat(values(when(col("a").isNull())
                        .then(Map.of("tags", List.of("new"), "x", 0))
                        .when(col("b").isNull())
                        .then(null)
                        .otherwise(col("p"))))
                .containsExactly(point(1, of("x")), point(0, of("new")), null, point(4, of()));
    }

    @Test
    void equalityIsThatOfKeysAtEveryDepth() {
        assertThat(values(col("a").eq(col("b")))).containsExactly(true, null, null, false);
        Series reals = series(
                "r", DataType.list(DataType.list(DataType.FLOAT64)), of(of(NaN, -0.0), null), of(of(NaN, 0.0), of()));
        assertThat(reals.eq(of(of(Double.longBitsToDouble(-1L), 0.0), null)).toList())
                .containsExactly(true, false);
    }

    @Test
    void stringsDoNotRunIntoTheirNeighbours() {
        Series words = series("w", WORDS, of("a", "b"), of("ab"), of("a\0\2b"), of("a", "b", ""));
        assertThat(words.eq(of("a", "b")).toList()).containsExactly(true, false, false, false);
    }

    @Test
    void aCastConvertsEachLeafAndNamesTheOneThatFails() {
        DataType bytes = DataType.list(DataType.INT8);
        assertThat(values(col("a").cast(WORDS))).isEqualTo(of(of("1", null), null, of(), of("300")));
        assertThat(values(col("a").tryCast(bytes)).getLast()).isEqualTo(of((Object) null));
        assertThatThrownBy(() -> values(col("a").cast(bytes)))
                .hasMessageContainingAll("cannot cast 300 from i64 to i8", "row 3");
        assertThat(values(when(col("a").list().first().lt(100))
                        .then(col("a").cast(bytes))
                        .otherwise(null)))
                .isEqualTo(of(of((byte) 1, null), null, null, null));
        assertThatThrownBy(() -> values(col("a").cast(DataType.STRING)))
                .hasMessageContaining("there is no cast from (list i64) to str");
    }

    @Test
    void aTableShowsTheEndsOfALongList() {
        assertThat(DataFrame.of(
                                series("a", INTS, of(1, 2, 3, 4, 5), null),
                                series("p", POINT, point(1, of("x")), point(null, null)))
                        .toString())
                .contains("list[i64]", "struct[2]", "[1, 2, 3, … 5]", "{x: 1, tags: [\"x\"]}", "{x: null, tags: null}");
    }

    @Test
    void expressionsPrintAndParseBack() {
        assertThat(lit(Scalar.of(POINT, point(1, of("a", null)))).toSExpr())
                .isEqualTo("(lit (struct \"x\" i64 \"tags\" (list str)) (1 (\"a\" null)))");
        for (Expr expr : List.of(
                struct("a", col("b").list().sort(true).alias("c"))
                        .struct()
                        .field("c")
                        .list()
                        .join(", ", false),
                concatList("a", List.of(1.5)).cast(DataType.list(DataType.dictionary(DataType.STRING))),
                lit(FRAME.column("p")).eq(Scalar.of(POINT, null)))) {
            assertThat(Expr.parse(expr.toSExpr())).isEqualTo(expr);
        }
    }

    @Test
    void typesNestOnlySoDeep() {
        assertThatThrownBy(() -> Expr.parse("(null " + "(list ".repeat(100_000)))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining("may nest 32 deep");
    }
}
