package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.LazyFrame;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Keeps, renames and redefines columns. At least one of them reads a column.
record Select(List<Select.Output> outputs) implements Operator {
    record Output(String name, Formula formula) {
        Stream<Output> simpler() {
            return formula.simpler().map(part -> new Output(name, part));
        }

        @Override
        public String toString() {
            return formula.equals(Formula.column(name)) ? name : name + " = " + formula;
        }
    }

    /// Only `withColumns` keeps the rows where every formula is a constant.
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst()
                .withColumns(outputs.stream()
                        .map(output -> output.formula.expr().alias(output.name))
                        .toList())
                .select(outputs.stream().map(output -> col(output.name)).toList());
    }

    @Override
    public String sql(List<Input> inputs) {
        Scope scope = inputs.getFirst().scope();
        return outputs.stream()
                .map(output -> scope.sql(output.formula) + " AS " + output.name)
                .collect(Collectors.joining(
                        ", ", "SELECT ", ", _p FROM " + inputs.getFirst().table()));
    }

    @Override
    public Stream<String> failing(List<Input> inputs) {
        return Stream.of(
                inputs.getFirst().failing(outputs.stream().map(Output::formula).toList()));
    }

    @Override
    public Stream<Operator> simpler() {
        return Stream.concat(Lists.shorter(outputs, 1), Lists.varied(outputs, Output::simpler))
                .map(Select::new);
    }
}
