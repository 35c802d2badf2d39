package io.broadhead.engine.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EngineTest {
    private static final Schema SCHEMA = Schema.of(List.of("n"), List.of(DataType.INT64));
    private static final int MORSELS = 40;
    private static final int MORSEL_ROWS = 1000;

    /// A source of row numbers that tells a listener of each morsel before it is read.
    private record Watched(IntConsumer listener, AtomicInteger closed) implements Source {
        Watched(IntConsumer listener) {
            this(listener, new AtomicInteger());
        }

        @Override
        public Schema schema() {
            return SCHEMA;
        }

        @Override
        public String describe() {
            return "numbers";
        }

        @Override
        public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
            return new Scan() {
                @Override
                public List<Morsel> morsels() {
                    return LongStream.range(0, MORSELS)
                            .mapToObj(morsel -> new Morsel(morsel * MORSEL_ROWS, MORSEL_ROWS))
                            .toList();
                }

                @Override
                public Reader newReader() {
                    return new Numbers(listener);
                }

                @Override
                public void close() {
                    closed.incrementAndGet();
                }
            };
        }
    }

    private static final class Numbers implements Scan.Reader {
        private final IntConsumer listener;
        private long first;
        private boolean read;

        Numbers(IntConsumer listener) {
            this.listener = listener;
        }

        @Override
        public void seek(int morsel) {
            listener.accept(morsel);
            first = (long) morsel * MORSEL_ROWS;
            read = false;
        }

        @Override
        public int next() {
            int rows = read ? 0 : MORSEL_ROWS;
            read = true;
            return rows;
        }

        @Override
        public Vec load(int column, int[] rows, int count) {
            Vec numbers = new Vec(DataType.INT64, count);
            Arrays.setAll(numbers.longs(), i -> first + (rows == null ? i : rows[i]));
            return numbers;
        }
    }

    private static Settings threads(int threads) {
        return new Settings(null, threads, OptionalLong.empty(), true);
    }

    @Test
    void aWorkersFailureFailsTheQueryAndClosesTheScan() {
        for (int broken : new int[] {0, MORSELS / 2, MORSELS - 1}) {
            Watched source = new Watched(morsel -> {
                if (morsel == broken) {
                    throw new AssertionError("the disk is gone");
                }
            });
            assertThatThrownBy(() -> Engine.run(Step.Scan.of(source), threads(4)))
                    .hasMessage("the disk is gone");
            assertThat(source.closed).hasValue(1);
        }
    }

    @Test
    void aLimitStopsTheScan() {
        List<Integer> read = new ArrayList<>();
        Table result = Engine.run(new Step.Limit(Step.Scan.of(new Watched(read::add)), 1500, 2), threads(1));
        assertThat(List.of(result.column("n").get(0), result.column("n").get(1)))
                .containsExactly(1500L, 1501L);
        assertThat(read).containsExactly(0, 1);
    }

    @Test
    void anInterruptCancelsTheQueryBetweenMorsels() {
        Thread caller = Thread.currentThread();
        AtomicInteger read = new AtomicInteger();
        Watched source = new Watched(_ -> {
            read.incrementAndGet();
            caller.interrupt();
        });
        assertThatThrownBy(() -> Engine.run(Step.Scan.of(source), threads(1)))
                .isInstanceOf(QueryCancelledException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(read).hasValue(1);
    }

    @Test
    void anExhaustedHeapIsNamed() {
        Watched source = new Watched(_ -> {
            throw new OutOfMemoryError("Java heap space");
        });
        assertThatThrownBy(() -> Engine.run(Step.Scan.of(source), threads(2)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("-Xmx");
    }
}
