package io.broadhead.lazy.plan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.SortKey;
import java.util.List;

/// Writes plan JSON. Every option is spelled out, so that stored text never depends on a default.
public final class PlanWriter {
    /// The format that this release writes, and the newest that it reads.
    static final int VERSION = 1;

    private PlanWriter() {}

    public static String write(Plan plan) {
        return write(
                        SourceNames.distinct(plan),
                        JsonNodeFactory.instance.objectNode().put("version", VERSION))
                .toString();
    }

    private static ObjectNode write(Plan plan, ObjectNode json) {
        switch (plan) {
            case Plan.Scan scan -> {
                json.put("op", "scan").put("source", scan.name());
                if (scan.columns() instanceof List<String> columns) {
                    columns.forEach(json.putArray("columns")::add);
                }
            }
            case Plan.Filter filter ->
                json.put("op", "filter").put("predicate", filter.predicate().toSExpr());
            case Plan.Select select -> named(json.put("op", "select").putArray("exprs"), select.exprs());
            case Plan.WithColumns with -> named(json.put("op", "with_columns").putArray("exprs"), with.exprs());
            case Plan.Aggregate aggregate -> aggregates(json.put("op", "aggregate"), aggregate.aggs());
            case Plan.GroupBy group -> {
                named(json.put("op", "group_by").putArray("keys"), group.keys());
                aggregates(json, group.aggs());
                group.dense().ifPresent(count -> json.put("dense", count));
            }
            case Plan.GroupByTime group -> TimeGroupJson.write(group, json);
            case Plan.Sort sort -> keys(json.put("op", "sort").putArray("by"), sort.keys());
            case Plan.Limit limit ->
                json.put("op", "limit").put("count", limit.count()).put("offset", limit.offset());
            case Plan.Reshaped reshaped -> ReshapeJson.write(reshaped.how(), json);
            case Plan.Unordered _ -> json.put("op", "unordered");
            case Plan.Join(Plan left, Plan right, JoinSpec spec) -> {
                JoinJson.write(spec, json);
                write(left, json.putObject("left"));
                write(right, json.putObject("right"));
            }
            case Plan.Concat(List<Plan> inputs, Plan.Concat.How how) -> {
                ArrayNode list = json.put("op", "concat")
                        .put("how", JsonCursor.spelling(how))
                        .putArray("inputs");
                inputs.forEach(input -> write(input, list.addObject()));
            }
        }
        if (plan instanceof Plan.Unary unary) {
            write(unary.input(), json.putObject("input"));
        }
        return json;
    }

    static void named(ArrayNode json, List<Plan.Named> exprs) {
        exprs.forEach(
                named -> json.addArray().add(named.name()).add(named.expr().toSExpr()));
    }

    static void aggregates(ObjectNode json, List<Plan.Named> aggs) {
        ArrayNode list = json.putArray("aggs");
        for (Plan.Named agg : aggs) {
            String name = agg.name();
            Expr expr = agg.expr();
            ArrayNode entry = list.addArray();
            if (expr.equals(Exprs.len())) {
                entry.add("count").add(name);
            } else if (expr instanceof Compound call
                    && call.head() instanceof Compound.Aggregate(Aggregation function, var options)
                    && options.isEmpty()
                    && function.arity() == 1) {
                entry.add(function.symbol())
                        .add(name)
                        .add(call.arguments().getFirst().toSExpr());
            } else {
                entry.add("expr").add(name).add(expr.toSExpr());
            }
        }
    }

    private static void keys(ArrayNode json, List<SortKey> keys) {
        for (SortKey key : keys) {
            ObjectNode entry = key.expr() instanceof Expr.Col(String name)
                    ? json.addObject().put("column", name)
                    : json.addObject().put("expr", key.expr().toSExpr());
            entry.put("descending", key.order().descending())
                    .put("nulls", key.order().nullsFirst() ? "first" : "last")
                    .put("float_order", JsonCursor.spelling(key.order().floats()));
        }
    }
}
