package io.broadhead.gpu.window;

import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the period beside each position's time, with `window/periods.h`. The kernel adds fixed lengths itself, and
/// gets as columns the boundaries that follow the calendar.
final class Periods {
    static final Shader KERNELS = Shader.file("window/periods.h");

    /// What decides the windows.
    record Key(Frame.Period frame, String times) {}

    private final Key key;
    private final OptionalLong toStart;
    private final OptionalLong toEnd;
    private final @Nullable Projection boundaries;

    Periods(Frame.Period frame, String times, Schema input) {
        Term time = new Term.Column(times, input.dtype(times));
        Interval offset = frame.offset() == null ? frame.period().negate() : frame.offset();
        this.key = new Key(frame, times);
        this.toStart = TimeStep.of(time.type(), offset).fixedTicks();
        this.toEnd = frame.offset() == null
                ? OptionalLong.of(0)
                : TimeStep.of(time.type(), frame.period()).fixedTicks();
        if (toStart.isPresent() && toEnd.isPresent()) {
            this.boundaries = null;
        } else {
            Term start = moved(time, offset);
            Term end = frame.offset() == null ? time : moved(start, frame.period());
            this.boundaries = new Projection(List.of(), List.of(new Output("start", start), new Output("end", end)));
        }
    }

    static Term moved(Term time, Interval by) {
        return Catalog.call("offset_by", time, new Term.Constant(Scalar.of(DataType.STRING, by.toString())));
    }

    Key key() {
        return key;
    }

    List<Shader> shaders() {
        return Stream.concat(Stream.of(KERNELS), boundaries == null ? Stream.empty() : boundaries.shaders().stream())
                .toList();
    }

    /// The rows ascend by time.
    Frames find(Arrangement rows) {
        Work work = rows.work();
        int most = rows.count().most();
        Numbers times = rows.numbers(key.times);
        Buffer spans = work.allocateLongs(most);
        return work.scoped(() -> {
            work.dispatch(
                    KERNELS.kernel("find_periods"),
                    most,
                    times,
                    rows.partitions(),
                    ends(rows, times),
                    closed(key.frame.closed()),
                    spans);
            return Frames.listed(rows, spans, rows.count());
        });
    }

    /// The `Reach` of the start and that of the end, and whether the second counts from the first.
    private Argument ends(Arrangement rows, Numbers times) {
        if (boundaries == null) {
            return Argument.struct(List.of(
                    reach(times, toStart.orElseThrow()),
                    reach(times, toEnd.orElseThrow()),
                    Argument.flag(key.frame.offset() != null)));
        }
        DeviceTable found = boundaries.run(rows.work(), rows.table());
        return Argument.struct(List.of(
                reach(new Numbers(found.column("start")), 0),
                reach(new Numbers(found.column("end")), 0),
                Argument.flag(false)));
    }

    static Argument reach(Numbers from, long ticks) {
        return Argument.struct(List.of(from, Argument.word(ticks)));
    }

    static Argument closed(Closed closed) {
        return Argument.struct(List.of(Argument.flag(closed.holdsStart()), Argument.flag(closed.holdsEnd())));
    }
}
