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

/// Conditions that are each tested on the rows that passed the others before it. Workers share it.
public final class Filter {
    /// Rough times for one row, which only have to put tests in a sensible order.
    private static final double RANGE_COST = 1;

    private static final double KERNEL_COST = 2;
    private static final double TEXT_COST = 8;

    /// @param terms the conditions that it stands for
    /// @param optional whether it only spares later work, and may be left out
    record Test(Function<MemoryBudget, Selector> newSelector, List<Term> terms, double cost, boolean optional) {}

    private final List<Test> tests = new ArrayList<>();

    public Filter(Schema input, List<Term> conditions, List<JoinFilter> joinFilters, Simd simd) {
        for (JoinFilter filter : joinFilters) {
            tests.add(new Test(_ -> filter.selector(input), List.of(), KERNEL_COST, !filter.required()));
        }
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
        ranges.values()
                .forEach(range -> tests.add(new Test(_ -> range.selector(input, simd), List.of(), RANGE_COST, false)));
        ranges.clear();
    }

    private void addKernel(Term condition, Schema input, Simd simd) {
        Evaluator evaluator = new Evaluator(input, List.of(condition));
        List<DataType> types = input.select(List.copyOf(condition.columns())).dtypes();
        boolean onOneString = types.size() == 1 && types.getFirst().decoded().equals(DataType.STRING);
        Function<MemoryBudget, Selector> newSelector = memory -> {
            Evaluator.Results results = evaluator.newResults(memory);
            Selector byRow = (batch, rows) -> {
                results.compute(batch);
                return simd.selectInts(results.get(0).ints(), batch.size(), 1, 1, rows);
            };
            return onOneString ? new DictionarySelector(input, condition, byRow) : byRow;
        };
        tests.add(new Test(
                newSelector, List.of(condition), types.contains(DataType.STRING) ? TEXT_COST : KERNEL_COST, false));
    }

    /// What narrows one worker's batches.
    public UnaryOperator<Batch> newWorker(MemoryBudget memory) {
        return new Sieve(tests, memory);
    }
}
