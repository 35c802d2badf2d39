package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Appends columns that each row gets from its partition. Rows stay in their order.
///
/// @param measures aggregates of the whole partition
public record Window(Step input, List<String> partitionBy, List<Step.Measure> measures, List<Call> calls)
        implements TableStep {
    /// One window function.
    ///
    /// @param order the order in which it sees a partition's rows; ties come in the input's order
    /// @param backwards whether it sees them in the reverse of that
    /// @param label what the user wrote, for plans and messages
    public record Call(
            String name,
            DataType type,
            WindowOp op,
            List<String> operands,
            List<Step.Ordering> order,
            boolean backwards,
            String label) {
        String describe() {
            return Quoting.quote(name) + " = " + label;
        }

        /// How many of a partition's later rows a value may depend on, or `Long.MAX_VALUE` if all.
        long lookAhead() {
            if (!order.isEmpty() || backwards) {
                return Long.MAX_VALUE;
            }
            return switch (op) {
                case WindowOp.Rolling rolling
                when rolling.frame() instanceof Frame.Rows rows -> Math.max(0, rows.after());
                case WindowOp.Rank rank when rank == WindowOp.Rank.ORDINAL -> 0;
                default -> Long.MAX_VALUE;
            };
        }

        /// Whether the order of the input decides its values.
        boolean observesOrder() {
            return switch (op) {
                case WindowOp.Rank rank -> rank == WindowOp.Rank.ORDINAL;
                case WindowOp.Rolling rolling ->
                    rolling.frame() instanceof Frame.Rows
                            || rolling.statistic().function().observesOrder();
                case WindowOp.Take _, WindowOp.Pass _ -> true;
                case WindowOp.Align _, WindowOp.Invert _ -> false;
            };
        }
    }

    @Override
    public Schema schema() {
        List<String> names = new ArrayList<>(input.schema().names());
        List<DataType> types = new ArrayList<>(input.schema().dtypes());
        for (Step.Measure measure : measures) {
            names.add(measure.name());
            types.add(measure.reduction().type());
        }
        for (Call call : calls) {
            names.add(call.name);
            types.add(call.type);
        }
        return Schema.of(names, types);
    }

    @Override
    public Step withInput(Step rows) {
        return new Window(rows, partitionBy, measures, calls);
    }

    @Override
    public Set<String> reads() {
        Set<String> names = new LinkedHashSet<>(partitionBy);
        measures.forEach(measure -> measure.reduction().terms().forEach(term -> names.addAll(term.columns())));
        for (Call call : calls) {
            names.addAll(call.operands);
            call.order.forEach(key -> names.add(key.column()));
        }
        return names;
    }

    @Override
    public TableStep keeping(Set<String> needed) {
        List<Step.Measure> keptMeasures = measures.stream()
                .filter(measure -> needed.contains(measure.name()))
                .toList();
        List<Call> keptCalls =
                calls.stream().filter(call -> needed.contains(call.name)).toList();
        return new Window(input, partitionBy, keptMeasures, keptCalls);
    }

    public boolean addsNothing() {
        return measures.isEmpty() && calls.isEmpty();
    }

    /// A condition on the keys drops whole partitions.
    @Override
    public boolean commutesWith(Term condition) {
        return partitionBy.containsAll(condition.columns());
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved
                || measures.stream().anyMatch(measure -> measure.reduction().observesOrder())
                || calls.stream().anyMatch(Call::observesOrder);
    }

    @Override
    public String describe() {
        Stream<String> columns = Stream.concat(
                measures.stream()
                        .map(measure -> Quoting.quote(measure.name()) + " = "
                                + measure.reduction().describe()),
                calls.stream().map(Call::describe));
        return "window " + columns.collect(Collectors.joining(", ")) + over(partitionBy);
    }

    static String over(List<String> keys) {
        return keys.isEmpty() ? "" : keys.stream().map(Quoting::quote).collect(Collectors.joining(", ", " over ", ""));
    }

    /// How many of the input's first rows decide the first `rows` of the result, or `Long.MAX_VALUE` if all may.
    public long rowsDeciding(long rows) {
        long ahead = measures.isEmpty()
                ? calls.stream().mapToLong(Call::lookAhead).max().orElse(0)
                : Long.MAX_VALUE;
        // The next row of a partition may lie anywhere in the input.
        boolean bounded = ahead == 0 || (partitionBy.isEmpty() && ahead < Long.MAX_VALUE - rows);
        return bounded ? rows + ahead : Long.MAX_VALUE;
    }
}
