package io.broadhead.engine.query;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// One thread's way to run a chain of nodes on small tables, again and again. It keeps the kernels and arrays of its
/// stages, and hands whole tables from each node to the next.
final class SmallQuery {
    /// What runs one node.
    interface Link {
        Table run(Table input, Context context);

        /// Whether its last run left it small, and with nothing that would have to be closed.
        default boolean isReusable() {
            return true;
        }
    }

    private final List<Link> links;

    private SmallQuery(List<Link> links) {
        this.links = links;
    }

    /// Nothing for a plan that needs more. It reads a table with the columns of `input`.
    static Optional<Supplier<SmallQuery>> of(Node root, Schema input) {
        List<Supplier<Link>> chain = new ArrayList<>();
        for (Node node : root.upwards()) {
            Optional<Supplier<Link>> link = link(node, input);
            if (link.isEmpty()) {
                return Optional.empty();
            }
            chain.add(link.get());
        }
        return Optional.of(
                () -> new SmallQuery(chain.stream().map(Supplier::get).toList()));
    }

    private static Optional<Supplier<Link>> link(Node node, Schema input) {
        Schema schema = node.schema();
        return switch (node) {
            case Node.Read _ ->
                input.names().containsAll(schema.names())
                        ? picking(input, Output.all(schema), schema)
                        : Optional.empty();
            case Node.Fused fused
            when fused.keepsRows()
                    && fused.stage() instanceof Stage.Projection stage
                    && stage.outputs().stream().allMatch(output -> output.term() instanceof Term.Column) ->
                picking(stage.input(), stage.outputs(), schema);
            case Node.Fused fused -> SmallStage.of(fused.stage(), schema);
            case Node.Single single
            when single.step() instanceof TableStep step ->
                shared((rows, context) -> TableOperators.run(step, rows, context));
            case Node.Single single
            when single.step() instanceof Step.Sort sort && sort.top().isEmpty() ->
                shared((rows, context) -> Sorter.sort(rows, sort.keys(), Long.MAX_VALUE, schema, context));
            case Node.Single _ -> Optional.empty();
        };
    }

    private static Optional<Supplier<Link>> picking(Schema input, List<Output> bare, Schema schema) {
        int[] origins = bare.stream()
                .mapToInt(output -> input.indexOf(((Term.Column) output.term()).name()))
                .toArray();
        return shared((rows, _) -> {
            Column[] columns = new Column[origins.length];
            for (int i = 0; i < origins.length; i++) {
                columns[i] = rows.columns().get(origins[i]);
            }
            return new Table(schema, List.of(columns), rows.rows());
        });
    }

    private static Optional<Supplier<Link>> shared(Link link) {
        return Optional.of(() -> link);
    }

    Table run(Table input, Context context) {
        Table rows = input;
        for (Link link : links) {
            rows = link.run(rows, context);
        }
        return rows;
    }

    boolean isReusable() {
        for (Link link : links) {
            if (!link.isReusable()) {
                return false;
            }
        }
        return true;
    }
}
