package io.broadhead.engine.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Words;

/// The product of each partition's values so far.
final class Products implements Kernel {
    private final Operand column;
    private final long[] values;
    private final DataType result;
    private final boolean checked;
    private long product;

    Products(Operand column, DataType result, boolean checked) {
        this.column = column;
        this.values = column.words();
        this.result = result;
        this.checked = checked;
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            if (column.isValid(index)) {
                product = cells.counts[i] == 1 ? values[index] : times(index);
            }
            cells.words[i] = product;
        }
    }

    private long times(int index) {
        long value = values[index];
        if (!(result instanceof DataType.Int integer)) {
            return Double.doubleToRawLongBits(Double.longBitsToDouble(product) * Double.longBitsToDouble(value));
        }
        if (checked
                && (integer.signed()
                        ? Integers.multiplyOverflows(product, value)
                        : Integers.multiplyOverflowsUnsigned(product, value))) {
            throw new Overflow(
                    index, "the product is " + Words.box(result, product, 0) + " times " + Words.box(result, value, 0));
        }
        return product * value;
    }
}
