package io.broadhead.lazy.plan;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.GrammarException;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanJsonTest {
    private static final String SCAN = "{\"op\":\"scan\",\"source\":\"t\"}";

    private static Plan read(String json) {
        return PlanReader.read(json.replace("SCAN", SCAN), Map.of("t", TABLE.checked()));
    }

    @Test
    void readsTheShortestFormOfEachNode() {
        assertThat(read("""
                {"op":"limit","count":10,"input":
                  {"op":"sort","by":[["total",true]],"input":
                    {"op":"group_by","keys":[["k","(col \\"k\\")"]],
                     "aggs":[["sum","total","(col \\"x\\")"],["count","len"]],"input":
                      {"op":"filter","predicate":"(gt (col \\"x\\") (int 100))","input":SCAN}}}}"""))
                .isEqualTo(TABLE.filter(col("x").gt(100))
                        .groupBy(col("k"), col("x").sum().alias("total"), len())
                        .sort(desc("total"))
                        .slice(0, 10)
                        .plan());
    }

    @Test
    void aSortsOwnOptionsAreTheDefaultsOfItsKeys() {
        assertThat(read("""
                {"op":"sort","nulls":"first","float_order":"total","input":SCAN,"by":[
                  ["k",true], ["x",false,{"nulls":"last"}], {"column":"f","float_order":"nan_largest"}]}"""))
                .isEqualTo(TABLE.sort(
                                desc("k").nullsFirst().floatOrder(FloatOrder.TOTAL),
                                asc("x").floatOrder(FloatOrder.TOTAL),
                                asc("f").nullsFirst().floatOrder(FloatOrder.NAN_LARGEST))
                        .plan());
    }

    @Test
    void aScanReadsItsColumnsInTheOrderGiven() {
        Plan scan = read("{\"op\":\"scan\",\"source\":\"t\",\"columns\":[\"s\",\"k\"]}");
        assertThat(TypeChecker.check(scan).schema()).hasToString("{s: str, k: i32}");
        assertThat(read(PlanWriter.write(scan))).isEqualTo(scan);
    }

    @Test
    void writesEveryOption() {
        assertThat(PlanWriter.write(TABLE.sort(asc("k")).slice(0, 3).plan())).isEqualTo("""
                {"version":1,"op":"limit","count":3,"offset":0,"input":{"op":"sort","by":[{"column":"k",\
                "descending":false,"nulls":"last","float_order":"ieee"}],"input":{"op":"scan","source":"t"}}}""");
    }

    @Test
    void everyNodeReadsBackEqual() {
        Plan plan = TABLE.withColumns(col("x").add(1).alias("a \"b\"\n"))
                .filter(col("s").isIn("é", null))
                .select(col("k"), col("x"), col("f"))
                .sort(desc(col("f").abs()).nullsFirst(), asc("k"))
                .slice(2, Long.MAX_VALUE)
                .groupBy(col("k"), OptionalInt.of(4), col("x").sum().div(len()), len(), col("f").len())
                .unordered()
                .select(col("x").count(), col("f").mean())
                .plan();
        assertThat(read(PlanWriter.write(plan))).isEqualTo(plan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                    | at $: expected an object
            {"op":"scan",                                         | is malformed: Unexpected end-of-input
            {"op":"scan","op":"scan"}                             | is malformed: Duplicate field
            SCAN SCAN                                             | is malformed: Trailing token
            {}                                                    | at $: the field "op" is missing
            {"op":"fliter"}                                       | at $.op: no op "fliter"; did you mean "filter"?
            {"op":"join"}                                         | at $: the field "left" is missing
            {"op":"scan","source":"sales.parquet"}                | at $.source: no source "sales.parquet" among "t"
            {"op":"scan","source":"t","version":2}                | at $.version: this release reads versions up to 1
            {"op":"limit","count":1,"ofset":1,"input":SCAN}       | at $: no field "ofset"; did you mean "offset"?
            {"op":"limit","count":-1,"input":SCAN}                | at $.count: expected an integer from 0
            {"op":"limit","count":1.5,"input":SCAN}               | at $.count: expected an integer from 0
            {"op":"limit","count":1,"input":[]}                   | at $.input: expected an object
            {"op":"select","exprs":[["a"]],"input":SCAN}          | at $.exprs[0]: expected [name, expression]
            {"op":"select","exprs":[["a","(int x)"]],"input":SCAN} | at $.exprs[0][1]: expected an integer (line 1, column 6
            {"op":"aggregate","aggs":[["sum","a"]],"input":SCAN}  | at $.aggs[0]: sum needs an expression
            {"op":"sort","by":[["k","true"]],"input":SCAN}        | at $.by[0][1]: expected true or false
            {"op":"sort","by":[],"nulls":"top","input":SCAN}      | at $.nulls: no null placement "top"
            {"op":"sort","by":[{"column":"k","expr":"(null)"}],"input":SCAN} | at $.by[0]: a key has a "column" or an "expr"
            """)
    void aMistakeIsNamedWithItsPath(String json, String problem) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(GrammarException.class)
                .hasMessageStartingWith("plan JSON " + problem);
    }

    @Test
    void endlessNestingIsRefusedBeforeTheStackRunsOut() {
        assertThatThrownBy(() -> read("{\"op\":\"unordered\",\"input\":".repeat(100_000)))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining("nesting depth");
    }
}
