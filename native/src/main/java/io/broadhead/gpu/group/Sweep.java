package io.broadhead.gpu.group;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Inputs;
import java.util.List;

/// A way to fold rows into the states of their groups. Each dispatches a file of `group/`, which says how it works.
enum Sweep {
    /// For one group. It alone tests conditions.
    WHOLE("group/whole.h") {
        @Override
        Buffer fold(Work work, Shader.Kernel kernel, Pass pass, int stateBytes) {
            int size = tileRows(pass.rows(), 4, 128);
            int tiles = Math.max(1, Math.ceilDiv(pass.rows().most(), size));
            Buffer partials = work.allocate((long) stateBytes * tiles);
            work.dispatch(kernel, (long) tiles * Work.GROUP_SIZE, pass, Argument.word(size), Buffer.NONE, partials);
            if (tiles == 1) {
                return partials;
            }
            Buffer total = work.allocate(stateBytes);
            work.dispatch(kernel, Work.GROUP_SIZE, pass, Argument.word(tiles), partials, total);
            return total;
        }
    },

    /// For states that can be published.
    TABLES("group/tables.h") {
        @Override
        Buffer fold(Work work, Shader.Kernel kernel, Pass pass, int stateBytes) {
            int size = tileRows(pass.rows(), 16, 64);
            long tiles = Math.ceilDiv(pass.rows().most(), size);
            Buffer totals = emptyStates(work, pass, stateBytes);
            work.dispatch(kernel, tiles * Work.GROUP_SIZE, pass, Argument.word(size), totals);
            return totals;
        }
    },

    /// For any states.
    RUNS("group/runs.h") {
        @Override
        Buffer fold(Work work, Shader.Kernel kernel, Pass pass, int stateBytes) {
            Buffer order = pass.members.byGroup(work, List.of()).rows();
            Buffer totals = emptyStates(work, pass, stateBytes);
            Buffer items = Buffer.NONE;
            for (long span = 1; span == 1 || span < pass.rows().most(); span *= RUN_ITEMS) {
                long runs = Math.ceilDiv(pass.rows().most(), span * RUN_ITEMS);
                Buffer carries = work.allocate(stateBytes * runs);
                work.dispatch(kernel, runs, pass, order, Argument.word(span), items, carries, totals);
                items = carries;
            }
            return totals;
        }
    };

    /// `RUN_ITEMS` in `group/runs.h`.
    private static final int RUN_ITEMS = 16;

    /// So many threads keep the largest GPU busy.
    private static final int AMPLE_THREADS = 1 << 18;

    /// As `Pass` in `group/passes.h`.
    record Pass(Inputs inputs, Members members, Buffer leads) implements Argument {
        Count rows() {
            return members.rows();
        }

        @Override
        public void writeTo(Words words) {
            Argument.struct(List.of(inputs, rows(), members.groups(), leads)).writeTo(words);
        }
    }

    private final String header;

    Sweep(String header) {
        this.header = header;
    }

    String header() {
        return header;
    }

    /// The states of each group.
    abstract Buffer fold(Work work, Shader.Kernel kernel, Pass pass, int stateBytes);

    /// The rows of a threadgroup, whose every thread gets a number of them within these bounds.
    private static int tileRows(Count rows, int fewest, int most) {
        return Work.GROUP_SIZE * Math.clamp(Integer.highestOneBit(rows.most() / AMPLE_THREADS), fewest, most);
    }

    private static Buffer emptyStates(Work work, Pass pass, int stateBytes) {
        return Fill.ints(
                work,
                (long) stateBytes
                        / Integer.BYTES
                        * pass.members.groups().count().most(),
                0);
    }
}
