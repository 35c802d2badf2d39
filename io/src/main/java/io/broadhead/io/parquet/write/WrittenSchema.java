package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.io.parquet.schema.SchemaElements;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// A table's columns as the footer declares them, and their leaves.
final class WrittenSchema {
    private final WriteOptions options;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<WrittenLeaf> leaves = new ArrayList<>();
    private final Set<String> paths = new LinkedHashSet<>();
    private int column;
    private int visited;

    /// @throws InvalidQueryException if Parquet has no form for a column, or an option names one that is not there
    WrittenSchema(Schema schema, WriteOptions options) {
        this.options = options;
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        for (; column < schema.size(); column++) {
            DataType type = schema.dtypes().get(column);
            elements.addAll(SchemaElements.of(schema.names().get(column), type));
            visit(type, List.of(), List.of());
        }
        checkNamed("a Bloom filter", options.bloomFilters().keySet());
        checkNamed("a field id", options.fieldIds().keySet());
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<WrittenLeaf> leaves() {
        return leaves;
    }

    /// Walks a type beside its elements. A list's repeated element is a step only where it is a map's entry.
    private void visit(DataType type, List<String> outerPath, List<WrittenLeaf.Step> outerSteps) {
        List<String> path = enter(outerPath);
        SchemaElement element = elements.get(visited);
        boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
        boolean repeated = Layout.of(type) == Layout.LIST;
        List<DataType> children = Layout.children(type);
        if (children.isEmpty()) {
            List<WrittenLeaf.Step> steps = plus(outerSteps, new WrittenLeaf.Step(optional, false, 0));
            leaves.add(new WrittenLeaf(column, path, steps, type, element, falsePositives(path, element)));
        }
        for (int child = 0; child < children.size(); child++) {
            visit(
                    children.get(child),
                    type.decoded() instanceof DataType.ListOf ? enter(path) : path,
                    plus(outerSteps, new WrittenLeaf.Step(optional, repeated, child)));
        }
    }

    /// Moves to the next element, and gives its path.
    private List<String> enter(List<String> outerPath) {
        SchemaElement element = elements.get(++visited);
        List<String> path = plus(outerPath, element.name);
        String dotted = String.join(".", path);
        paths.add(dotted);
        if (options.fieldIds().get(dotted) instanceof Integer id) {
            element.setField_id(id);
        }
        return path;
    }

    /// The longest path that was named decides.
    private OptionalDouble falsePositives(List<String> path, SchemaElement leaf) {
        for (int length = path.size(); length > 0 && leaf.type != Type.BOOLEAN; length--) {
            if (options.bloomFilters().get(String.join(".", path.subList(0, length))) instanceof Double share) {
                return OptionalDouble.of(share);
            }
        }
        return OptionalDouble.empty();
    }

    private void checkNamed(String option, Set<String> named) {
        for (String path : named) {
            if (!paths.contains(path)) {
                throw new InvalidQueryException(
                        "cannot write " + option + ": " + Suggestions.unknown("column", path, paths));
            }
        }
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
