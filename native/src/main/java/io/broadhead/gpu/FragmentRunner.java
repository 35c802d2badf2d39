package io.broadhead.gpu;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.join.ProbingAggregate;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.parquet.PageDecoder;
import io.broadhead.gpu.pieces.Pieces;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Traffic;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.DictionaryEncoding;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Download;
import java.util.List;
import java.util.function.Supplier;

/// Runs the operators of a fragment, whose rows stay on the device from its inputs to its result.
final class FragmentRunner implements ProbingAggregate.Runner {
    private final Work work;

    private FragmentRunner(Work work) {
        this.work = work;
    }

    /// @throws Declined if the CPU must run it
    static Table run(Gpu gpu, Fragment fragment, Context context) {
        Traffic traffic = new Traffic();
        Table result = new Pieces(gpu, context, (part, stays) -> inOneWork(gpu.begin(context, traffic), part, stays))
                .run(fragment);
        if (traffic.sent() > 0) {
            fragment.note(traffic.sent() + " bytes sent to the GPU");
        }
        return result;
    }

    private static Table inOneWork(Work work, Fragment fragment, boolean stays) {
        try (work) {
            DeviceTable rows = DictionaryEncoding.ofResult(work, new FragmentRunner(work).rows(fragment));
            return stays ? Download.whenRead(work, rows) : Download.of(work, rows);
        } catch (UnsupportedStageException e) {
            // An operation that merges pieces was never offered for refusal.
            throw new Declined(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public DeviceTable rows(Fragment fragment) {
        return switch (fragment) {
            case Fragment.Given(Table table) -> DeviceTable.of(work, table);
            case Fragment.Encoded leaf -> measured(leaf.meter(), () -> PageDecoder.run(work, leaf));
            case Fragment.Paged piece -> measured(piece.meter(), () -> PageDecoder.decode(work, piece.rows()));
            case Fragment.Applied applied -> work.scoped(() -> apply(applied));
        };
    }

    private DeviceTable apply(Fragment.Applied applied) {
        if (ProbingAggregate.suits(applied)) {
            return new ProbingAggregate(work, this).run(applied);
        }
        List<DeviceTable> inputs = applied.inputs().stream().map(this::rows).toList();
        Operator operator = Operators.of(applied.operation());
        return measured(applied.meter(), () -> operator.run(work, inputs));
    }

    @Override
    public DeviceTable measured(Meter meter, Supplier<DeviceTable> operator) {
        if (!meter.isKept()) {
            return operator.get();
        }
        // A profile waits for each operator, so that it has a time of its own.
        return meter.time(() -> {
            DeviceTable result = operator.get();
            work.run();
            meter.setRows(work.settle(result.rows()));
            return result;
        });
    }
}
