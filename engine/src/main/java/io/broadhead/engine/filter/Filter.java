package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Conditions that are tested in order, each on the rows that passed the earlier ones. Workers share it.
public final class Filter {
    private final List<Function<MemoryBudget, Selector>> tests = new ArrayList<>();

    public Filter(Schema input, List<Term> conditions, Simd simd) {
        Map<String, Range> ranges = new LinkedHashMap<>();
        for (Term condition : conditions) {
            Optional<Range> range = Range.of(condition);
            if (range.isPresent()) {
                ranges.merge(range.get().column(), range.get(), Range::intersect);
            } else {
                addRanges(ranges, input, simd);
                addKernel(condition, input, simd);
            }
        }
        addRanges(ranges, input, simd);
    }

    private void addRanges(Map<String, Range> ranges, Schema input, Simd simd) {
        ranges.values().forEach(range -> tests.add(_ -> range.selector(input, simd)));
        ranges.clear();
    }

    private void addKernel(Term condition, Schema input, Simd simd) {
        Evaluator evaluator = new Evaluator(input, List.of(condition));
        boolean onOneString = input.select(List.copyOf(condition.columns())).dtypes().stream()
                .map(DataType::decoded)
                .toList()
                .equals(List.of(DataType.STRING));
        tests.add(memory -> {
            Evaluator.Results results = evaluator.newResults(memory);
            Selector byRow = (batch, rows) -> {
                results.compute(batch);
                return simd.selectInts(results.get(0).ints(), batch.size(), 1, 1, rows);
            };
            return onOneString ? new DictionarySelector(input, condition, byRow) : byRow;
        });
    }

    /// What narrows one worker's batches.
    public UnaryOperator<Batch> newWorker(MemoryBudget memory) {
        List<Selector> selectors =
                tests.stream().map(test -> test.apply(memory)).toList();
        int[] rows = new int[Batch.MAX_ROWS];
        return batch -> {
            for (int i = 0; i < selectors.size() && batch.size() > 0; i++) {
                batch.retain(rows, selectors.get(i).select(batch, rows));
            }
            return batch;
        };
    }
}
