package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.nested.ElementBatches;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.lazy.step.ElementTerm;
import java.util.ArrayList;
import java.util.List;

/// Runs an [ElementTerm]: one kernel over the elements of all of a batch's lists. A row fails where one of its elements
/// does.
final class ElementKernel {
    private final ElementTerm work;
    private final Evaluator evaluator;

    ElementKernel(ElementTerm work) {
        this.work = work;
        this.evaluator = Evaluator.deferringFailures(work.input(), work.terms());
    }

    VectorBody newBody(MemoryBudget memory) {
        return new Body(evaluator.newResults(memory));
    }

    private final class Body implements VectorBody {
        private final Evaluator.Results results;
        private final ElementBatches elements = new ElementBatches(work.input().dtypes());
        private final int[] kept = new int[Batch.MAX_ROWS];

        Body(Evaluator.Results results) {
            this.results = results;
        }

        @Override
        public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
            long[] lengths = out.longs();
            System.arraycopy(arguments[0].longs(), 0, lengths, 0, count);
            for (elements.start(arguments, 0, count); elements.next(); ) {
                compute((element, _) -> {
                    int row = elements.rows()[element];
                    failures.fail(row, () -> cause(arguments, row));
                });
                int size = elements.batch().size();
                if (work.keep() == null) {
                    out.elements().pick(results.get(0), Vec.firstRows(size), size);
                } else {
                    out.elements()
                            .pick(results.get(0), kept, select(results.get(1).ints(), size, lengths));
                }
            }
            for (int row = 0, next = 0; row < count; next += Vec.length(lengths[row++])) {
                lengths[row] = Vec.span(next, Vec.length(lengths[row]));
            }
            out.addNulls(arguments[0], count);
        }

        private void compute(Failures failures) {
            results.compute(elements.batch());
            for (int term = evaluator.size() - 1; term >= 0; term--) {
                results.reportFailures(term, failures);
            }
        }

        /// Lists the elements that are kept, and shortens the spans of their lists by the others.
        private int select(int[] keeps, int size, long[] spans) {
            int[] rows = elements.rows();
            int found = 0;
            for (int i = 0; i < size; i++) {
                kept[found] = i;
                found += keeps[i];
                spans[rows[i]] += keeps[i] - 1;
            }
            return found;
        }

        /// The batch of elements has moved on by the time that a cause is asked for, so the list is computed again.
        private String cause(Vec[] arguments, int row) {
            List<String> causes = new ArrayList<>();
            for (elements.start(arguments, row, row + 1); causes.isEmpty() && elements.next(); ) {
                compute((_, cause) -> {
                    if (causes.isEmpty()) {
                        causes.add(cause.get());
                    }
                });
            }
            return causes.getFirst();
        }
    }
}
