package io.broadhead.io.json;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The [Node]s of one block, and the rule for a key that has none.
final class Tree {
    /// About what a node takes before it has entries.
    private static final int NODE_BYTES = 512;

    /// How many ignored keys get nodes of their own, by which the keys after them are foreseen.
    private static final int MOST_IGNORED = 4096;

    private final JsonSettings.Unexpected strangers;
    private final boolean grows;
    private final MemoryBudget memory;
    private final List<Node> kept = new ArrayList<>();

    /// For each object, the member that stands for the rest of its ignored keys.
    private final Map<Node, Node> otherIgnored = new HashMap<>();
    private int ignored;

    final Node rows;

    /// Stands for everything within a value that is not taken apart.
    final Node within;

    /// @param read the fields whose values are noted
    /// @param unread the names of the others that are expected
    /// @param grows whether a field that is to be inferred gets a node, rather than raising a [Flaw]
    Tree(List<Shape> read, List<String> unread, JsonSettings.Unexpected strangers, boolean grows, MemoryBudget memory) {
        this.strangers = strangers;
        this.grows = grows;
        this.memory = memory;
        this.within = node("", false);
        this.rows = node("", true);
        rows.role = Node.Role.STRUCT;
        rows.depth = -1;
        read.forEach(shape -> rows.members.put(shape.name(), node(shape, 0)));
        unread.forEach(name -> rows.members.put(name, node(name, false)));
    }

    private Node node(String path, boolean isKept) {
        memory.reserve(NODE_BYTES + 2L * path.length());
        Node node = new Node(path, isKept, memory);
        if (isKept) {
            kept.add(node);
        }
        return node;
    }

    private Node node(Shape shape, int depth) {
        Node node = node(shape.path(), true);
        node.depth = depth;
        node.role = switch (shape.type().decoded()) {
            case DataType.StructOf _ -> Node.Role.STRUCT;
            case DataType.ListOf _ -> Node.Role.LIST;
            case DataType.MapOf _ -> Node.Role.MAP;
            default -> Node.Role.WHOLE;
        };
        for (Shape part : shape.parts()) {
            if (node.role == Node.Role.STRUCT) {
                node.members.put(part.name(), node(part, depth + 1));
            } else {
                node.element = node(part, depth + 1);
            }
        }
        return node;
    }

    private Node unknown(String path, Node parent) {
        Node node = node(path, true);
        node.depth = parent.depth + 1;
        node.role = node.depth < DataType.Nested.MAX_DEPTH ? Node.Role.UNKNOWN : Node.Role.WHOLE;
        return node;
    }

    void clear() {
        kept.forEach(Node::clear);
    }

    /// Where the elements of a node's arrays go.
    Node element(Node array) {
        if (array.element == null && array.role == Node.Role.UNKNOWN) {
            array.element = unknown(Shape.elementPath(array.path), array);
        }
        return array.element == null ? within : array.element;
    }

    /// Where the value of a key goes, which stands at an index.
    Node member(Node object, String name, int index) {
        if (object.members.get(name) instanceof Node known) {
            return known;
        }
        if (strangers == JsonSettings.Unexpected.IGNORE && ignored == MOST_IGNORED) {
            return otherIgnored.computeIfAbsent(object, _ -> node("", false));
        }
        String path = Shape.memberPath(object.path, name);
        Node member = switch (strangers) {
            case ERROR ->
                throw new Flaw(
                        index, "unexpected field " + Quoting.quote(path) + "; see withSchema and withUnexpectedFields");
            case IGNORE -> {
                ignored++;
                yield node(path, false);
            }
            case INFER -> {
                if (!grows) {
                    throw new Flaw(index, Shape.field(path) + " is not in the schema", true);
                }
                yield unknown(path, object);
            }
        };
        object.members.put(name, member);
        return member;
    }
}
