package io.broadhead.io.parquet.schema;

import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/// An element of a schema, in the tree that the footer lists depth first.
///
/// @param path the names from the top-level column down
/// @param firstLeaf how many leaves come before it
public record SchemaNode(
        SchemaElement element, List<String> path, Levels levels, int firstLeaf, List<SchemaNode> children) {
    /// A list takes two elements.
    private static final int MOST_DEPTH = 2 * DataType.Nested.MAX_DEPTH + 1;

    static SchemaNode rootOf(List<SchemaElement> elements) {
        Parser parser = new Parser(elements.iterator());
        SchemaNode root = parser.node(parser.next(), List.of(), Levels.ROOT);
        Unreadable.check(!parser.rest.hasNext(), "its schema is not a tree");
        return root;
    }

    public String name() {
        return element.name;
    }

    public boolean isLeaf() {
        return !path.isEmpty() && children.isEmpty() && element.isSetType();
    }

    boolean isRepeated() {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    /// Every node below this one, depth first.
    public Stream<SchemaNode> descendants() {
        return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    Unreadable refusal(String type) {
        return Unreadable.unsupportedType(String.join(".", path), type);
    }

    private static final class Parser {
        private final Iterator<SchemaElement> rest;
        private int leaves;

        Parser(Iterator<SchemaElement> elements) {
            this.rest = elements;
        }

        SchemaElement next() {
            Unreadable.check(rest.hasNext(), "its schema is not a tree");
            return rest.next();
        }

        SchemaNode node(SchemaElement element, List<String> path, Levels levels) {
            if (path.size() > MOST_DEPTH) {
                throw FileSchemas.tooDeep(path.getFirst());
            }
            int firstLeaf = leaves;
            List<SchemaNode> children = new ArrayList<>();
            for (int i = 0; i < element.num_children; i++) {
                SchemaElement child = next();
                children.add(node(
                        child,
                        Stream.concat(path.stream(), Stream.of(child.name)).toList(),
                        levels.child(Unreadable.present(
                                child.repetition_type, "a column is neither required nor optional"))));
            }
            SchemaNode node = new SchemaNode(element, path, levels, firstLeaf, List.copyOf(children));
            leaves += node.isLeaf() ? 1 : 0;
            return node;
        }
    }
}
