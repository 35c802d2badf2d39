package io.broadhead.io.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.io.Tables;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class SlicesTest {
    @Test
    void partsShrinkWhereStringsAreLong() {
        Table one = Tables.of(DataType.STRING, "x".repeat(20 << 20));
        Table eight = Table.concat(one.schema(), Collections.nCopies(8, one));
        assertThat(Slices.of(eight, 5)).extracting(Table::rows).containsExactly(2L, 3L, 3L);
    }
}
