package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.schedule.Context;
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
    private final Context context;
    private final Runner runner;

    public Pieces(Gpu gpu, Context context, Runner runner) {
        this.gpu = gpu;
        this.context = context;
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
        return !(chain.input() instanceof Fragment.Given(Table table)) || table.rows() > 1;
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
        try (Cutter input = chain.input() instanceof Fragment.Given(Table table)
                ? new TableCutter(gpu, table)
                : new ScanCutter((Fragment.Encoded) chain.input(), context)) {
            List<Table> results = results(chain, input);
            chain.meters().forEach(meter -> meter.note("in " + results.size() + " pieces"));
            return Table.concat(results.getFirst().schema(), results);
        }
    }

    /// There is at least one, even for a scan that has skipped all its rows.
    private List<Table> results(Chain chain, Cutter input) {
        long count = Math.ceilDiv(input.weight(), Math.max(1, gpu.facts().memoryBytes() / SHARE));
        long length = Math.min(Math.ceilDiv(input.rows(), Math.max(2, count)), DeviceTable.MOST_ROWS);
        long shortest = Math.max(1, length >> MOST_HALVINGS);
        List<Table> results = new ArrayList<>();
        while (results.isEmpty() || input.hasMore()) {
            try {
                results.add(input.next(length, piece -> piece(chain, piece)));
            } catch (NoRoom shortage) {
                if (length <= shortest) {
                    throw shortage;
                }
                length /= 2;
            }
        }
        return results;
    }

    private Table piece(Chain chain, Fragment piece) {
        List<Meter> meters =
                chain.meters().stream().map(meter -> new Meter(meter.isKept())).toList();
        Table result = runner.run(chain.over(piece, meters), false);
        for (int i = 0; i < meters.size(); i++) {
            chain.meters().get(i).add(meters.get(i));
        }
        return result;
    }
}
