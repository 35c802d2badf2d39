package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
                addImplied(condition, input, simd);
                addKernel(condition, false, input, simd);
            }
        }
        addRanges(ranges, input, simd);
    }

    private void addRanges(Map<String, Range> ranges, Schema input, Simd simd) {
        ranges.values()
                .forEach(range -> tests.add(new Test(_ -> range.selector(input, simd), List.of(), RANGE_COST, false)));
        ranges.clear();
    }

    /// What a disjunction says of each encoded column alone is tested once for each entry, and spares it most rows.
    private void addImplied(Term condition, Schema input, Simd simd) {
        Set<String> columns = condition.columns();
        for (String column : columns) {
            if (columns.size() > 1 && input.dtype(column) instanceof DataType.Dictionary && !condition.canFail()) {
                Conditions.implied(condition, part -> part.columns().equals(Set.of(column)))
                        .ifPresent(implied -> addKernel(implied, true, input, simd));
            }
        }
    }

    private void addKernel(Term condition, boolean optional, Schema input, Simd simd) {
        Evaluator evaluator = new Evaluator(input, List.of(condition));
        List<DataType> types = input.select(List.copyOf(condition.columns())).dtypes();
        boolean onOneString = types.size() == 1 && types.getFirst().decoded().equals(DataType.STRING);
        Function<MemoryBudget, Selector> newSelector = memory -> {
            Evaluator.Results results = evaluator.newResults(memory);
            Selector byRow = (batch, rows) -> {
                results.compute(batch);
                return simd.selectInts(results.get(0).ints(), batch.size(), 1, 1, rows);
            };
            return onOneString ? new DictionarySelector(input, condition, byRow, simd) : byRow;
        };
        tests.add(new Test(
                newSelector,
                List.of(condition),
                (onOneString
                                ? types.getFirst().equals(DataType.STRING)
                                : types.stream().anyMatch(type -> type.decoded().equals(DataType.STRING)))
                        ? TEXT_COST
                        : KERNEL_COST,
                optional));
    }

    /// What narrows one worker's batches.
    public UnaryOperator<Batch> newWorker(MemoryBudget memory) {
        return new Sieve(tests, memory);
    }
}
