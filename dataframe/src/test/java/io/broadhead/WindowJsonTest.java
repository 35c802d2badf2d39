package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.GrammarException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The op `window` of plan JSON.
class WindowJsonTest {
    private static final DataFrame FRAME = DataFrame.of(
            Series.ofString("g", "a", "b", "a", "a", "b", "a"),
            Series.of("t", DataType.FLOAT64, 2.0, 1.0, null, 2.0, Double.NaN, 1.0),
            Series.of("x", DataType.INT64, 10, 1, 20, 40, null, 80));

    private static LazyFrame plan(String spec) {
        return LazyFrame.fromJson("""
    {"op": "window", "input": {"op": "scan", "source": "s"}, "specs": [{"name": "w", %s}]}""".formatted(spec), Map.of("s", FRAME.lazy()));
    }

    private static String values(String spec) {
        LazyFrame plan = plan(spec);
        assertThat(LazyFrame.fromJson(plan.toJson(), plan.sources())).isEqualTo(plan);
        DataFrame result = plan.collect();
        assertThat(result.drop("w")).isEqualTo(FRAME);
        return result.column("w").toList().toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        row_number   | [2, 1, 4, 3, 2, 1]
        rank         | [2, 1, 4, 2, 2, 1]
        dense_rank   | [2, 1, 3, 2, 2, 1]
        lag          | [null, null, 10, 80, null, null]
        lead         | [20, null, null, null, null, 40]
        cum_sum      | [90, 1, 150, 130, null, 80]
        rolling_sum  | [90, null, 60, 50, null, null]
        rolling_mean | [45.0, null, 30.0, 25.0, null, null]
        rolling_min  | [10, null, 20, 10, null, null]
        rolling_max  | [80, null, 40, 40, null, null]
        sum          | [150, 1, 150, 150, 1, 150]
        min          | [10, 1, 10, 10, 1, 10]
        max          | [80, 1, 80, 80, 1, 80]
        mean         | [37.5, 1.0, 37.5, 37.5, 1.0, 37.5]
        count        | [4, 1, 4, 4, 1, 4]
        """)
    void runsEachFunctionInItsPartitionsOrder(String function, String expected) {
        assertThat(values("""
    "fn": "%s", "column": "x", "n": 2, "partition_by": ["g"], "order_by": [["t", false]]""".formatted(function))).isEqualTo(expected);
    }

    @Test
    void aSpecsOrderOptionsAreTheDefaultsOfItsKeys() {
        String spec = """
    "fn": "row_number", "nulls": "first", "float_order": "nan_largest", "order_by":""";
        assertThat(values(spec + "[[\"t\", true]]")).isEqualTo("[3, 5, 1, 4, 2, 6]");
        assertThat(values(spec + "[[\"t\", true, {\"nulls\": \"last\"}]]")).isEqualTo("[2, 4, 6, 3, 1, 5]");
    }

    @Test
    void namesTheFieldAtFault() {
        assertThatThrownBy(() -> plan("\"fn\": \"rnk\""))
                .isInstanceOf(GrammarException.class)
                .hasMessageContainingAll("$.specs[0].fn", "rank");
        assertThatThrownBy(() -> plan("\"fn\": \"lag\"")).hasMessageContainingAll("$.specs[0]", "column");
        assertThatThrownBy(() -> plan("\"fn\": \"rolling_sum\", \"column\": \"x\", \"n\": 0"))
                .hasMessageContaining("$.specs[0].n");
    }
}
