package io.broadhead.engine.query;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.nested.ElementBatches;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.lazy.step.ElementPlan;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;

/// Runs an [ElementPlan] on each batch of lists, as a query of its own on the worker's thread.
public final class ElementQuery {
    /// A row of the table of elements means nothing to the user, who is told that of the list.
    private static final String PLACE = ", at row \\d+ of the source";

    private final ElementPlan work;
    private final Node root;

    public ElementQuery(ElementPlan work) {
        this.work = work;
        Table none = Table.concat(work.input(), List.of());
        this.root = Planner.plan(reading(none, work.plan()), Settings.defaults().withTarget(Target.CPU), false);
    }

    private static Step reading(Table table, Step step) {
        return step instanceof Step.Scan
                ? Step.Scan.of(new TableSource(table))
                : step.mapInputs(input -> reading(table, input));
    }

    public VectorBody newBody(MemoryBudget memory) {
        return new Body(memory);
    }

    private final class Body implements VectorBody {
        private final MemoryBudget memory;
        private final List<DataType> types = work.input().dtypes();
        private final ElementBatches elements = new ElementBatches(types.subList(0, types.size() - 1));
        private final Vec numbers = new Vec(DataType.INT32, Batch.MAX_ROWS);

        Body(MemoryBudget memory) {
            this.memory = memory;
        }

        @Override
        public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
            if (!work.reduces()) {
                Arrays.fill(out.longs(), 0, count, 0);
            }
            run(arguments, 0, count, out, failures);
            if (!work.reduces()) {
                long[] spans = out.longs();
                for (int row = 0, next = 0; row < count; next += Vec.length(spans[row++])) {
                    spans[row] = Vec.span(next, (int) spans[row]);
                }
            }
            out.addNulls(arguments[0], count);
        }

        /// A query fails as a whole, so the lists at which it does are found by halving them.
        private void run(Vec[] arguments, int from, int to, Vec out, Failures failures) {
            try (MemoryBudget scratch = memory.child()) {
                Context context = new Context(scratch, 1, Simd.best(), Thread.currentThread());
                Table result = new Executor(context, false, table(arguments, from, to, scratch)).table(root, List.of());
                read(result, from, to, out);
            } catch (ComputeException failure) {
                if (to - from == 1) {
                    out.setNull(from);
                    failures.fail(
                            from, () -> String.valueOf(failure.getMessage()).replaceFirst(PLACE, ""));
                } else {
                    run(arguments, from, (from + to) / 2, out, failures);
                    run(arguments, (from + to) / 2, to, out, failures);
                }
            }
        }

        private Table table(Vec[] arguments, int from, int to, MemoryBudget scratch) {
            long rows = ElementCursor.total(arguments[0], null, to) - ElementCursor.total(arguments[0], null, from);
            List<ColumnBuilder> columns = types.stream()
                    .map(type -> new ColumnBuilder(type, scratch, rows))
                    .toList();
            for (elements.start(arguments, from, to); elements.next(); ) {
                Batch batch = elements.batch();
                for (int i = 0; i < arguments.length; i++) {
                    columns.get(i).append(batch.column(i), batch.size());
                }
                System.arraycopy(elements.rows(), 0, numbers.ints(), 0, batch.size());
                columns.getLast().append(numbers, batch.size());
            }
            return new Table(
                    work.input(), columns.stream().map(ColumnBuilder::finish).toList(), rows);
        }

        /// Sets the rows that reduce. Of the others it appends the elements, and counts them in the row's span.
        private void read(Table result, int from, int to, Vec out) {
            Column values = result.columns().getLast();
            if (work.reduces()) {
                int[] at = {from};
                values.slice(from, to - from).forEachBatch((batch, size) -> {
                    out.append(at[0], batch, Vec.firstRows(size), size);
                    at[0] += size;
                });
                return;
            }
            values.forEachBatch((batch, size) -> out.elements().pick(batch, Vec.firstRows(size), size));
            result.columns().getFirst().forEachBatch((batch, size) -> {
                for (int i = 0; i < size; i++) {
                    out.longs()[batch.ints()[i]]++;
                }
            });
        }
    }
}
