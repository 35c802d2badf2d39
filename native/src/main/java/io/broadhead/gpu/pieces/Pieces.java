package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.table.DeviceTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Runs a fragment whole if the device has the room, and otherwise divides it.
public final class Pieces {
    /// A piece's input starts as this part of the device's memory, which leaves room for scratch and results.
    private static final int SHARE = 8;

    /// Text, or a join's pairs, may need much smaller pieces. If these do not fit either, something else is too large.
    private static final int MOST_HALVINGS = 6;

    public interface Runner {
        /// Runs a fragment in one work.
        ///
        /// @param stays whether the result is to stay on the device
        /// @throws NoRoom if it does not fit
        Table run(Fragment fragment, boolean stays);
    }

    private final Gpu gpu;
    private final Runner runner;

    public Pieces(Gpu gpu, Runner runner) {
        this.gpu = gpu;
        this.runner = runner;
    }

    /// The fragment's rows, which may stay on the device.
    ///
    /// @throws Declined if the CPU must run it
    public Table run(Fragment fragment) {
        if (!(fragment instanceof Fragment.Applied root)) {
            return fragment instanceof Fragment.Given(Table table) ? table : runner.run(fragment, true);
        }
        if (Weight.ofRoot(root) > gpu.facts().memoryBytes()) {
            return divided(root).orElseGet(() -> runner.run(root, true));
        }
        try {
            return runner.run(root, true);
        } catch (NoRoom shortage) {
            root.startAgain();
            return divided(root).orElseThrow(() -> shortage);
        }
    }

    private Optional<Table> divided(Fragment.Applied root) {
        return Chain.of(root)
                .filter(Pieces::canBeCut)
                .map(this::inPieces)
                .or(() -> Merge.of(root.operation()).flatMap(merge -> merged(root, merge)))
                .or(() -> inputsApart(root));
    }

    private static boolean canBeCut(Chain chain) {
        return chain.rows().rows() > 1;
    }

    private Optional<Table> merged(Fragment.Applied root, Merge merge) {
        Fragment.Applied ofPiece = new Fragment.Applied(merge.ofPiece(), root.inputs(), root.meter());
        return Chain.of(root.inputs().getFirst())
                .filter(Pieces::canBeCut)
                .map(chain -> inPieces(chain.then(new Chain.Link(ofPiece, 0))))
                .map(partial -> runner.run(merge.over(partial, root.meter()), true));
    }

    /// Its inputs may be much smaller than theirs.
    private Optional<Table> inputsApart(Fragment.Applied root) {
        if (root.inputs().stream().noneMatch(Fragment.Applied.class::isInstance)) {
            return Optional.empty();
        }
        List<Fragment> inputs = root.inputs().stream()
                .map(input -> input instanceof Fragment.Applied ? new Fragment.Given(run(input)) : input)
                .toList();
        return Optional.of(run(new Fragment.Applied(root.operation(), inputs, root.meter())));
    }

    private Table inPieces(Chain uncut) {
        Chain chain = uncut.withSides(this::run);
        Table rows = chain.rows();
        long count = Math.ceilDiv(
                Weight.of(new Fragment.Given(rows)), Math.max(1, gpu.facts().memoryBytes() / SHARE));
        long length = Math.min(Math.ceilDiv(rows.rows(), Math.max(2, count)), DeviceTable.MOST_ROWS);
        long shortest = Math.max(1, length >> MOST_HALVINGS);
        List<Table> results = new ArrayList<>();
        long start = 0;
        while (start < rows.rows()) {
            try {
                results.add(piece(chain, rows.slice(start, length)));
                start += length;
            } catch (NoRoom shortage) {
                if (length <= shortest) {
                    throw shortage;
                }
                length /= 2;
            }
        }
        chain.meters().forEach(meter -> meter.note("in " + results.size() + " pieces"));
        return Table.concat(results.getFirst().schema(), results);
    }

    /// @param piece a slice, which no later query reads
    private Table piece(Chain chain, Table piece) {
        List<Meter> meters =
                chain.meters().stream().map(meter -> new Meter(meter.isKept())).toList();
        try {
            Table result = runner.run(chain.over(piece, meters), false);
            for (int i = 0; i < meters.size(); i++) {
                chain.meters().get(i).add(meters.get(i));
            }
            return result;
        } finally {
            piece.columns().forEach(gpu.residents()::forget);
        }
    }
}
