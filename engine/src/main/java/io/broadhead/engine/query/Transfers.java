package io.broadhead.engine.query;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/// What it costs to move a node's rows between the host and a GPU, in nanoseconds.
final class Transfers {
    /// A guess at a string's bytes beyond its view.
    private static final int TEXT_BYTES = 16;

    /// The CPU streams what a GPU must be given whole. That may take this share of the query's memory.
    private static final double HELD_SHARE = 0.25;

    private final Crossovers table;
    private final ToDoubleFunction<Step> rows;
    private final Node root;
    private final long memory;

    Transfers(Crossovers table, ToDoubleFunction<Step> rows, Node root, long memory) {
        this.table = table;
        this.rows = rows;
        this.root = root;
        this.memory = memory;
    }

    /// Whether a node reads a column that the host would first have to fetch from a GPU.
    static boolean liesOnlyOnGpu(Node node) {
        return node instanceof Node.Read
                && node.schema().names().stream().anyMatch(columns(node, Column::isOnlyOnDevice));
    }

    /// For the rows of a node that runs on the CPU. It is infinite if they are too many to hold.
    double toGpu(Node node) {
        if (isTooLarge(node)) {
            return Double.POSITIVE_INFINITY;
        }
        Predicate<String> absent =
                columns(node, column -> column.isOn(table.target())).negate();
        return table.uploadNanos() * bytes(node, addsColumnsTo(node) ? absent.and(this::isOperand) : absent);
    }

    /// For the rows of a node that runs on the CPU, which costs something only for the results of earlier queries.
    double toHost(Node node) {
        return table.downloadNanos() * bytes(node, columns(node, Column::isOnlyOnDevice));
    }

    private boolean isOperand(String column) {
        return root.steps().getFirst().terms().stream()
                .anyMatch(term -> term instanceof Term.Apply && term.columns().contains(column));
    }

    /// Tests the columns of the table in memory that a node reads, by their names.
    private static Predicate<String> columns(Node node, Predicate<Column> test) {
        return name -> stored(node)
                .filter(frame -> frame.schema().contains(name) && test.test(frame.column(name)))
                .isPresent();
    }

    /// For the rows of a node that runs on the GPU.
    double result(Node node) {
        Predicate<String> made = node.meter() == root.meter()
                        && addsColumnsTo(node.inputs().getFirst())
                ? name -> !(node.steps().getFirst().terms().get(node.schema().indexOf(name)) instanceof Term.Column)
                : _ -> true;
        return table.downloadNanos() * bytes(node, made);
    }

    /// Why a node that would be faster on the GPU does not go there.
    String objection(Node node) {
        return node.upwards().stream().anyMatch(this::isTooLarge)
                ? "its input is too large to hold for " + table.target()
                : "moving its rows to and from " + table.target() + " would cost more than it saves";
    }

    /// Whether the whole plan is a projection of this scan, so that the columns which it passes on never move.
    private boolean addsColumnsTo(Node node) {
        return node instanceof Node.Read
                && root instanceof Node.Fused fused
                && fused.keepsRows()
                && fused.input().meter() == node.meter();
    }

    private boolean isTooLarge(Node node) {
        return stored(node).isEmpty() && bytes(node, _ -> true) > HELD_SHARE * memory;
    }

    private double bytes(Node node, Predicate<String> counted) {
        Schema schema = node.schema();
        return rows.applyAsDouble(node.steps().getFirst())
                * schema.names().stream()
                        .filter(counted.and(name -> !name.equals(Step.SOURCE_ROW)))
                        .mapToDouble(name -> width(schema.dtype(name)))
                        .sum();
    }

    private static double width(DataType type) {
        Layout layout = type instanceof DataType.Dictionary ? Layout.INT : Layout.of(type);
        return layout.bytes(Byte.SIZE) / (double) Byte.SIZE + (layout == Layout.VIEW ? TEXT_BYTES : 0);
    }

    /// The table in memory that a node reads.
    private static Optional<Table> stored(Node node) {
        return node instanceof Node.Read read && read.step().source() instanceof TableSource(Table frame)
                ? Optional.of(frame)
                : Optional.empty();
    }
}
