package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Int256;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The count and the exact total of decimals of more than 38 digits. The total has a word more than they do, so it
/// never wraps.
record LongDecimalSum(Term term) implements Statistic {
    private static final int LIMBS = Int256.BYTES / Long.BYTES + 1;
    private static final int COUNT = LIMBS;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return LIMBS + 1;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {

        long[] single = new long[words()];
        single[COUNT] = 1;
        for (int row = 0; row < count; row++) {
            long span = inputs[0].spanAt(row);
            for (int limb = 0; limb < LIMBS - 1; limb++) {
                single[limb] = Int256.word(inputs[0].bytes(), Vec.offset(span), Vec.length(span), limb);
            }
            single[LIMBS - 1] = Wide.signOf(single[LIMBS - 2]);
            merge(states, ids[row], single, null, row);
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        long[] state = states.words();
        int at = states.at(group);
        long carry = 0;
        for (int limb = 0; limb < LIMBS; limb++) {
            long sum = state[at + limb] + other[limb];
            state[at + limb] = sum + carry;
            carry = Long.compareUnsigned(sum, other[limb]) < 0 || (carry == 1 && sum == -1) ? 1 : 0;
        }
        state[at + COUNT] += other[COUNT];
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long count = states.words()[states.at(group) + COUNT];
        if (count == 0) {
            out.setNull(row);
            return;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * LIMBS);
        for (int limb = LIMBS - 1; limb >= 0; limb--) {
            bytes.putLong(states.words()[states.at(group) + limb]);
        }
        BigDecimal total = new BigDecimal(
                new BigInteger(bytes.array()),
                ((DataType.Decimal256) term.type().decoded()).scale());
        if (reduction.function() == Aggregation.MEAN) {
            out.set(
                    row,
                    total.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                            .doubleValue());
        } else if (total.precision() > DataType.Decimal256.MAX_PRECISION) {
            throw new ComputeException(reduction.describe() + " overflows " + reduction.type() + ": the total is "
                    + total.toPlainString());
        } else {
            out.set(row, total);
        }
    }
}
