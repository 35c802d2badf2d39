package io.broadhead.engine.join;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Printer;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Validate;
import java.util.BitSet;

/// Runs a [Validate].
public final class Uniqueness {
    private Uniqueness() {}

    public static Table check(Validate step, Table input, Context context) {
        Table keys = input.select(step.keys());
        try (MemoryBudget scratch = context.memory().child()) {
            KeyIndex index = new HeldKeys(
                            keys,
                            Output.all(keys.schema()).stream().map(Output::term).toList(),
                            0,
                            context.with(scratch))
                    .index();
            if (index.isUnique()) {
                return input;
            }
            int[] ids = index.idsOfRows();
            BitSet seen = new BitSet();
            int row = 0;
            for (; ids[row] < 0 || !seen.get(ids[row]); row++) {
                seen.set(Math.max(0, ids[row]), ids[row] >= 0 || seen.get(0));
            }
            int repeated = row;
            throw new ComputeException(step.complaint() + " the value "
                    + keys.columns().stream()
                            .map(key -> Printer.value(Scalar.of(key.type(), key.get(repeated))))
                            .toList());
        }
    }
}
