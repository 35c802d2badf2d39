package io.broadhead.io.parquet.schema;

import io.broadhead.expr.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/// How the values of a column, or of a part of one, are put together from a file's leaves.
public sealed interface Shape permits Leaf, Shape.Lists, Shape.Structs {
    DataType type();

    Levels levels();

    /// Its leaves, of which there is at least one.
    Stream<Leaf> leaves();

    /// This shape with only the leaves under some paths of field names. An empty path keeps everything.
    Shape keeping(List<List<String>> paths);

    /// Lists, or maps as lists of their entries.
    record Lists(DataType type, Levels levels, Shape element) implements Shape {
        @Override
        public Stream<Leaf> leaves() {
            return element.leaves();
        }

        @Override
        public Shape keeping(List<List<String>> paths) {
            return type.decoded() instanceof DataType.MapOf ? this : new Lists(type, levels, element.keeping(paths));
        }
    }

    /// Structs, of which `fields` are read. The type's other fields are left null.
    record Structs(DataType type, Levels levels, SequencedMap<String, Shape> fields) implements Shape {
        @Override
        public Stream<Leaf> leaves() {
            return fields.values().stream().flatMap(Shape::leaves);
        }

        @Override
        public Shape keeping(List<List<String>> paths) {
            if (paths.stream().anyMatch(List::isEmpty)) {
                return this;
            }
            SequencedMap<String, Shape> kept = new LinkedHashMap<>();
            fields.forEach((name, field) -> {
                List<List<String>> within = paths.stream()
                        .filter(path -> path.getFirst().equals(name))
                        .map(path -> path.subList(1, path.size()))
                        .toList();
                if (!within.isEmpty()) {
                    kept.put(name, field.keeping(within));
                }
            });
            return kept.isEmpty() ? this : new Structs(type, levels, kept);
        }
    }
}
