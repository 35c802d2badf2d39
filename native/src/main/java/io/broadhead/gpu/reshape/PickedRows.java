package io.broadhead.gpu.reshape;

import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Pick;
import java.util.List;

/// Takes rows at positions that follow from their number alone.
public record PickedRows(Pick step) implements Reshaping {
    public PickedRows {
        if (step.positions() instanceof Pick.Drawn) {
            throw new UnsupportedStageException("random rows are drawn one after another");
        }
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        return switch (step.positions()) {
            case Pick.Reversed _ -> input.pick(work, Picks.reversed(work, Buffer.NONE, input.rows()));
            case Pick.FromEnd range -> input.pick(work, fromEnd(work, input.rows(), range));
            case Pick.Padded _ -> Reshaping.padded(work, input, 1);
            case Pick.Drawn _ -> throw new IllegalStateException("it was refused");
        };
    }

    private static Picks fromEnd(Work work, Count rows, Pick.FromEnd range) {
        int most = (int) Math.min(range.count(), -Math.max(range.offset(), -rows.most()));
        Picks picks = new Picks(work.allocateInts(most), work.counter(most), false);
        work.dispatch(
                KERNELS.kernel("list_from_end"),
                most,
                rows,
                Argument.word(range.offset()),
                Argument.word(range.count()),
                picks.rows(),
                picks.count().exact());
        return picks;
    }
}
