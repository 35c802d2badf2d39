package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.text.TextBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What the rows have shown of one place in them and of all within it. Threads add to it side by side.
final class Evidence {
    /// More keys than this are data rather than names.
    private static final int MOST_MEMBERS = 50_000;

    private final Tally tally = new Tally();
    private final Map<String, Evidence> members = new ConcurrentHashMap<>();
    private @Nullable Evidence element;

    /// Adds a node that has entries.
    void add(Node node, TextBlock<?> block) {
        add(Tally.of(node, block));
        node.members.forEach((name, member) -> {
            if (member.size() > 0) {
                member(name).add(member, block);
            }
        });
        if (node.element != null && node.element.size() > 0) {
            element().add(node.element, block);
        }
        if (members.size() > MOST_MEMBERS) {
            throw new Flaw(
                    Vec.offset(node.span(0)),
                    (node.path.isEmpty() ? "the rows have" : Shape.field(node.path) + " has") + " more than "
                            + MOST_MEMBERS
                            + " different keys; give a map type with withType, or see withSchema and withUnexpectedFields");
        }
    }

    private synchronized void add(Tally more) {
        tally.add(more);
    }

    private Evidence member(String name) {
        return members.computeIfAbsent(name, _ -> new Evidence());
    }

    private synchronized Evidence element() {
        element = element == null ? new Evidence() : element;
        return element;
    }

    /// The fields of the objects here: the first `leading` of those given, and then the rest as they first appeared.
    ///
    /// @param depth how many structs and lists lie around the fields
    /// @param notes takes why a field is text that might not seem so
    List<Shape> fields(String path, List<Shape> given, int leading, int depth, Consumer<String> notes) {
        Map<String, Shape> typed = new LinkedHashMap<>();
        given.forEach(shape -> typed.put(shape.name(), shape));
        List<String> names = Stream.concat(typed.keySet().stream(), members.keySet().stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        names.subList(leading, names.size()).sort(Comparator.comparingLong(name -> member(name).tally.first));
        return names.stream()
                .map(name -> typed.get(name) instanceof Shape shape
                        ? member(name).extend(shape, depth, notes)
                        : member(name).infer(name, Shape.memberPath(path, name), depth, notes))
                .toList();
    }

    /// Adds to the structs within a given type the fields that they lack.
    private Shape extend(Shape given, int depth, Consumer<String> notes) {
        return switch (given.type()) {
            case DataType.StructOf _ ->
                struct(
                        given.name(),
                        given.path(),
                        true,
                        fields(given.path(), given.parts(), given.parts().size(), depth + 1, notes));
            case DataType.ListOf _ ->
                list(
                        given.name(),
                        given.path(),
                        true,
                        element().extend(given.parts().getFirst(), depth + 1, notes));
            default -> given;
        };
    }

    /// Objects or arrays among other kinds settle the type, so that only a query that reads the others fails.
    private Shape infer(String name, String path, int depth, Consumer<String> notes) {
        boolean hasObjects = tally.kinds.contains(Kind.OBJECT);
        if (hasObjects || tally.kinds.contains(Kind.ARRAY)) {
            if (depth >= DataType.Nested.MAX_DEPTH) {
                notes.accept(Shape.field(path) + " is text, since types nest no deeper");
                return Shape.given(name, path, DataType.STRING);
            }
            return hasObjects
                    ? struct(name, path, false, fields(path, List.of(), 0, depth + 1, notes))
                    : list(name, path, false, element().infer("", Shape.elementPath(path), depth + 1, notes));
        }
        DataType type = tally.scalarType();
        if (type.equals(DataType.STRING) && !tally.kinds.equals(Set.of(Kind.STRING))) {
            notes.accept(Shape.field(path) + " is text, since "
                    + (tally.kinds.size() == 1
                            ? "no other type holds all its numbers"
                            : tally.kinds.stream()
                                    .map(kind -> kind.noun() + "s")
                                    .collect(Collectors.joining(" and ", "it holds ", ""))));
        }
        return new Shape(name, path, type, false, List.of());
    }

    private static Shape struct(String name, String path, boolean given, List<Shape> fields) {
        return new Shape(name, path, DataType.struct(Shape.schemaOf(fields)), given, fields);
    }

    private static Shape list(String name, String path, boolean given, Shape element) {
        return new Shape(name, path, DataType.list(element.type()), given, List.of(element));
    }
}
