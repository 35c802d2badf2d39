package io.broadhead.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static final Schema SALES = Schema.of(List.of("k", "amount"), List.of(DataType.STRING, DataType.INT32));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amout  | no column "amout"; did you mean "amount"?
            amuont | no column "amuont"; did you mean "amount"?
            K      | no column "K"; did you mean "k"?
            x      | no column "x" among "k", "amount"
            """)
    void anUnknownColumnSuggestsANearOne(String name, String message) {
        assertThatThrownBy(() -> SALES.dtype(name))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessage(message);
    }

    @Test
    void namesAreUnique() {
        assertThatThrownBy(() -> SALES.select(List.of("k", "k"))).hasMessageStartingWith("two columns are named \"k\"");
    }

    @Test
    void aSelectionTakesTheOrderGiven() {
        assertThat(SALES.select(List.of("amount", "k")))
                .hasToString("{amount: i32, k: str}")
                .isNotEqualTo(SALES);
    }
}
