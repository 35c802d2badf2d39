package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import java.math.BigDecimal;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DisplayTest {
    @Test
    void aTableAlignsWideCharactersAndEscapesControls() {
        DataFrame frame = DataFrame.of(
                Series.ofString("a\tb", "東京", "\u001b[2J\n", null),
                Series.of("price", DataType.decimal(5, 2), 1, null, new BigDecimal("-12.5")));
        assertThat(frame).hasToString("""
                shape: (3, 2)
                ┌───────────────┬──────────────┐
                │ a\\tb          │        price │
                │ str           │ decimal(5,2) │
                ├───────────────┼──────────────┤
                │ "東京"        │         1.00 │
                │ "\\u001b[2J\\n" │         null │
                │ null          │       -12.50 │
                └───────────────┴──────────────┘""");
    }

    @Test
    void whatDoesNotFitIsCutFromTheMiddle() {
        Series numbers = Series.ofLong("n", 1, 2, 3, 1234567);
        DataFrame frame = DataFrame.of(numbers, numbers.alias("hidden"), Series.ofString("s", "abcdef", "", "", "abc"));
        assertThat(frame.toString(new DisplayOptions(2, 2, 3))).isEqualTo("""
                shape: (4, 3)
                ┌─────────┬───┬───────┐
                │       n │ … │ s     │
                │     i64 │ … │ str   │
                ├─────────┼───┼───────┤
                │       1 │ … │ "ab…" │
                │       … │ … │ …     │
                │ 1234567 │ … │ "abc" │
                └─────────┴───┴───────┘""");
    }

    @Test
    void anInstantIsShownInItsZone() {
        assertThat(Series.of("t", DataType.timestamp(TimeUnit.MILLISECOND, "Asia/Kolkata"), Instant.EPOCH)
                        .toString())
                .contains("1970-01-01T05:30:00+05:30");
    }
}
