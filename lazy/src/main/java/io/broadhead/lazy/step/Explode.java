package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/// Gives a row for each element of some list columns, whose lists must be equally long. The other columns
/// repeat, and an empty or null list gives one null.
public record Explode(Step input, List<String> columns) implements TableStep {
    /// A step on columns that are checked.
    ///
    /// @throws InvalidQueryException unless they are lists, each named once
    public static Explode of(Step input, List<String> columns) {
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw new InvalidQueryException("explode takes one or more different columns, not "
                    + columns.stream().map(Quoting::quote).toList());
        }
        for (String name : columns) {
            if (!(input.schema().dtype(name).decoded() instanceof DataType.ListOf)) {
                throw new InvalidQueryException("explode takes lists, but the column " + Quoting.quote(name) + " is "
                        + input.schema().dtype(name));
            }
        }
        return new Explode(input, columns);
    }

    @Override
    public Schema schema() {
        Schema lists = input.schema();
        return Schema.of(
                lists.names(),
                lists.names().stream()
                        .map(name -> columns.contains(name)
                                ? ((DataType.ListOf) lists.dtype(name).decoded()).element()
                                : lists.dtype(name))
                        .toList());
    }

    @Override
    public Step withInput(Step input) {
        return new Explode(input, columns);
    }

    @Override
    public Set<String> reads() {
        return Set.copyOf(columns);
    }

    @Override
    public boolean commutesWith(Term condition) {
        return Collections.disjoint(condition.columns(), columns);
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved;
    }

    @Override
    public String describe() {
        return "explode " + columns;
    }
}
