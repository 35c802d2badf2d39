package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private static final List<List<Object>> ROWS = List.of(List.of("a", "10.00", 0.3), List.of("b", "7.50", 2.0));

    @Test
    void floatsMayDifferInTheirLastBitsAndNothingElseMay() {
        Answer answer = new Answer(ROWS.subList(0, 1), true);
        assertThat(answer.differenceFrom(List.of(List.of("a", "10.00", 0.1 + 0.2))))
                .isEmpty();
        assertThat(answer.differenceFrom(List.of(List.of("a", "10.00", 0.30001))))
                .isPresent();
        assertThat(answer.differenceFrom(List.of(List.of("a", "10.00", "NaN")))).isPresent();
        assertThat(answer.differenceFrom(List.of(List.of("a", "10.01", 0.3)))).isPresent();
        assertThat(answer.differenceFrom(List.of(List.of("a", "10.00")))).isPresent();
        assertThat(answer.differenceFrom(ROWS)).contains("2 rows instead of 1");
    }

    @Test
    void orderCountsOnlyWhereTheQueryFixesIt() {
        assertThat(new Answer(ROWS, false).differenceFrom(ROWS.reversed())).isEmpty();
        assertThat(new Answer(ROWS, true).differenceFrom(ROWS.reversed())).isPresent();
    }
}
