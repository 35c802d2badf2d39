package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Stacks the columns `on`, which are of one kind.
record Unpivot(List<String> on, List<String> index, String variable, String value) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().unpivot(on, index, variable, value);
    }

    @Override
    public String sql(List<Input> inputs) {
        Input input = inputs.getFirst();
        String type = Cells.sqlType(type(input));
        String kept = index.stream().map(name -> name + ", ").collect(Collectors.joining());
        return Concat.stacked(on.stream()
                .map(column -> "(SELECT %s'%s' AS %s, %s::%s AS %s, _p FROM %s)"
                        .formatted(kept, column, variable, column, type, value, input.table()))
                .toList());
    }

    /// An integer that the common float cannot hold raises.
    @Override
    public Stream<String> failing(List<Input> inputs) {
        Input input = inputs.getFirst();
        DataType type = type(input).decoded();
        return on.stream()
                .filter(column -> type instanceof DataType.Floating
                        && input.schema().dtype(column).decoded() instanceof DataType.Int)
                .map(column -> "SELECT 1 FROM %1$s WHERE %2$s::%3$s::HUGEINT <> %2$s"
                        .formatted(input.table(), column, Cells.sqlType(type)));
    }

    private DataType type(Input input) {
        return apply(List.of(Scope.empty(input.schema()))).schema().dtype(value);
    }
}
