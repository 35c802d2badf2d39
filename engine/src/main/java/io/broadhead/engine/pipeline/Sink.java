package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Job;

/// Where a pipeline's rows end up.
public interface Sink {
    /// One thread's part of a sink. Its morsels come in increasing order.
    interface Worker {
        default void startMorsel(int morsel) {}

        /// Says how many rows the scan has in the morsel that was just started.
        default void expect(long rows) {}

        /// Takes a batch that is not empty, and says whether more of its morsel is wanted.
        boolean accept(Batch batch);

        default void endMorsel(int morsel) {}
    }

    /// Called from any thread, once for each that takes part in the job.
    Worker newWorker(Job job);

    /// The result, once all workers have stopped.
    Table finish();
}
