package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.EncodedScan;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.parquet.PageDecoder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Cuts a scan between its morsels. The host holds the pages of one piece at a time.
final class ScanCutter implements Cutter {
    private final Fragment.Encoded leaf;
    private final Context context;
    private final EncodedScan scan;

    // The parts that have been read and not yet run, and what counts them.
    private List<EncodedScan.Rows> waiting = List.of();
    private MemoryBudget held;

    ScanCutter(Fragment.Encoded leaf, Context context) {
        this.leaf = leaf;
        this.context = context;
        this.scan = new EncodedScan(leaf.scan(), context.memory());
        this.held = context.memory().child();
    }

    @Override
    public long rows() {
        return scan.rows();
    }

    @Override
    public long weight() {
        return Weight.of(leaf.scan().schema(), rows());
    }

    @Override
    public boolean hasMore() {
        return !waiting.isEmpty() || scan.hasMore();
    }

    @Override
    public Table next(long length, Function<Fragment, Table> run) {
        if (waiting.isEmpty()) {
            held.close();
            held = context.memory().child();
            waiting = leaf.meter().time(() -> PageDecoder.read(scan, length, context.with(held)));
        }
        int count = EncodedScan.within(length, waiting, part -> part.decoded().rows());
        Meter meter = new Meter(leaf.meter().isKept());
        Table result = run.apply(new Fragment.Paged(scan.joined(waiting.subList(0, count)), meter));
        leaf.meter().add(meter);
        keepText(waiting.subList(0, count), result);
        waiting = List.copyOf(waiting.subList(count, waiting.size()));
        return result;
    }

    /// The pages into which a result's strings point outlive their piece, and so still count.
    private void keepText(List<EncodedScan.Rows> parts, Table result) {
        Set<Long> used = result.columns().stream()
                .flatMap(column -> column.chunks().stream())
                .flatMap(chunk -> chunk.text().stream())
                .map(MemorySegment::address)
                .collect(Collectors.toSet());
        context.memory()
                .reserve(parts.stream()
                        .flatMap(part -> part.pages().values().stream())
                        .flatMap(pages -> pages.buffers().stream())
                        .filter(buffer -> used.contains(buffer.address()))
                        .mapToLong(MemorySegment::byteSize)
                        .sum());
    }

    @Override
    public void close() {
        held.close();
        scan.close();
        leaf.meter().note(scan.summary());
    }
}
