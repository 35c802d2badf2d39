package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.math.BigDecimal;
import java.math.MathContext;

/// The sum or the mean of each list of decimals of more than 38 digits.
final class LongDecimalTotals implements VectorBody {
    private final LoadedLists lists;
    private final boolean mean;

    LongDecimalTotals(DataType element, boolean mean) {
        this.lists = new LoadedLists(element);
        this.mean = mean;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        out.clearText();
        for (lists.start(arguments[0], count); lists.next(); ) {
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                addUp(row, out, failures);
            }
        }
    }

    private void addUp(int row, Vec out, Failures failures) {
        BigDecimal total = BigDecimal.ZERO;
        int present = 0;
        for (int i = lists.start(row); i < lists.end(row); i++) {
            if (lists.elements().get(i) instanceof BigDecimal value) {
                total = total.add(value);
                present++;
            }
        }
        if (present == 0) {
            out.setNull(row);
        } else if (mean) {
            out.set(
                    row,
                    total.divide(BigDecimal.valueOf(present), MathContext.DECIMAL128)
                            .doubleValue());
        } else if (total.precision() > DataType.Decimal256.MAX_PRECISION) {
            out.set(row, BigDecimal.ZERO.setScale(total.scale()));
            ListTotals.overflow(row, total, out.type(), failures);
        } else {
            out.set(row, total);
        }
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes();
    }
}
