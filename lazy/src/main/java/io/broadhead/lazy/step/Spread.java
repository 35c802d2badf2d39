package io.broadhead.lazy.step;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// One row for each distinct `index`, in order of first appearance, with a column for each cell. It raises
/// if two rows
/// have the same `index` and the same label of a cell.
public record Spread(Step input, List<String> index, String on, List<Cell> cells) implements TableStep {
    /// The column `name` holds `value` from the row where `on` is `label`, or null if there is no such row.
    public record Cell(String name, String value, Scalar label) {}

    @Override
    public Schema schema() {
        Schema columns = input.schema();
        return Schemas.beside(List.of(
                columns.select(index),
                Schema.of(
                        cells.stream().map(Cell::name).toList(),
                        cells.stream().map(cell -> columns.dtype(cell.value)).toList())));
    }

    @Override
    public Step withInput(Step input) {
        return new Spread(input, index, on, cells);
    }

    @Override
    public Set<String> reads() {
        Set<String> names = new LinkedHashSet<>(index);
        names.add(on);
        cells.forEach(cell -> names.add(cell.value));
        return names;
    }

    @Override
    public TableStep keeping(Set<String> needed) {
        return new Spread(
                input,
                index,
                on,
                cells.stream().filter(cell -> needed.contains(cell.name)).toList());
    }

    @Override
    public boolean commutesWith(Term condition) {
        return Keys.settle(condition, input.schema().select(index));
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved;
    }

    @Override
    public String describe() {
        return "pivot on " + on + " by " + index + " into "
                + cells.stream().map(Cell::name).toList();
    }
}
