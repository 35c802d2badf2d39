package io.broadhead.lazy.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Keep;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Pick;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/// The ops of plan JSON that are a [Reshape].
final class ReshapeJson {
    static final Map<String, List<String>> FIELDS = Map.of(
            "unique",
            List.of("input", "subset", "keep"),
            "explode",
            List.of("input", "columns"),
            "reverse",
            List.of("input"),
            "sample",
            List.of("input", "count", "fraction", "with_replacement", "shuffle", "seed"),
            "with_row_index",
            List.of("input", "name", "offset"),
            "unpivot",
            List.of("input", "on", "index", "variable_name", "value_name"),
            "pivot",
            List.of("input", "on", "on_columns", "index", "values", "aggs"));

    private ReshapeJson() {}

    static Reshape read(String op, JsonCursor json) {
        return switch (op) {
            case "unique" ->
                new Reshape.Unique(
                        names(json, "subset").orElse(null),
                        json.find("keep")
                                .map(keep -> keep.constant("row to keep", Keep.values()))
                                .orElse(Keep.FIRST));
            case "explode" ->
                new Reshape.Exploded(json.get("columns").elements().stream()
                        .map(JsonCursor::text)
                        .toList());
            case "reverse" -> new Reshape.Reverse();
            case "sample" -> new Reshape.Sample(sample(json));
            case "with_row_index" ->
                new Reshape.WithRowIndex(
                        json.get("name").text(),
                        json.find("offset").map(JsonCursor::integer).orElse(0L));
            case "unpivot" ->
                new Reshape.Unpivot(
                        names(json, "on").orElse(null),
                        names(json, "index").orElse(List.of()),
                        json.find("variable_name").map(JsonCursor::text).orElse(Reshape.Unpivot.VARIABLE),
                        json.find("value_name").map(JsonCursor::text).orElse(Reshape.Unpivot.VALUE));
            default -> {
                boolean aggregates = hasFirstOf(json, "aggs", "values");
                yield new Reshape.Pivot(
                        json.get("on").text(),
                        json.get("on_columns").elements().stream()
                                .map(JsonCursor::expr)
                                .toList(),
                        names(json, "index").orElse(List.of()),
                        aggregates ? PlanReader.aggregates(json.get("aggs")) : PlanReader.named(json.get("values")),
                        aggregates);
            }
        };
    }

    private static Pick.Drawn sample(JsonCursor json) {
        boolean counted = hasFirstOf(json, "count", "fraction");
        if (!counted && !json.get("fraction").node().isNumber()) {
            throw json.get("fraction").error("expected a number");
        }
        return new Pick.Drawn(
                counted ? json.get("count").count(Long.MAX_VALUE) : 0,
                counted
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(json.get("fraction").node().doubleValue()),
                json.find("with_replacement").map(JsonCursor::flag).orElse(false),
                json.find("shuffle").map(JsonCursor::flag).orElse(false),
                json.get("seed").integer());
    }

    private static boolean hasFirstOf(JsonCursor json, String first, String second) {
        if (json.find(first).isPresent() == json.find(second).isPresent()) {
            throw json.error("expected either the field " + Quoting.quote(first) + " or " + Quoting.quote(second));
        }
        return json.find(first).isPresent();
    }

    private static Optional<List<String>> names(JsonCursor json, String field) {
        return json.find(field)
                .map(list -> list.elements().stream().map(JsonCursor::text).toList());
    }

    static void write(Reshape how, ObjectNode json) {
        switch (how) {
            case Reshape.Unique(var subset, Keep keep) -> {
                names(json.put("op", "unique"), "subset", subset);
                json.put("keep", JsonCursor.spelling(keep));
            }
            case Reshape.Exploded(List<String> columns) -> names(json.put("op", "explode"), "columns", columns);
            case Reshape.Reverse _ -> json.put("op", "reverse");
            case Reshape.Sample(Pick.Drawn rows) -> {
                json.put("op", "sample");
                rows.fraction()
                        .ifPresentOrElse(share -> json.put("fraction", share), () -> json.put("count", rows.count()));
                json.put("with_replacement", rows.replacement())
                        .put("shuffle", rows.shuffle())
                        .put("seed", rows.seed());
            }
            case Reshape.WithRowIndex(String name, long offset) ->
                json.put("op", "with_row_index").put("name", name).put("offset", offset);
            case Reshape.Unpivot unpivot -> {
                names(json.put("op", "unpivot"), "on", unpivot.on());
                names(json, "index", unpivot.index());
                json.put("variable_name", unpivot.variableName()).put("value_name", unpivot.valueName());
            }
            case Reshape.Pivot pivot -> {
                json.put("op", "pivot").put("on", pivot.on());
                names(
                        json,
                        "on_columns",
                        pivot.labels().stream().map(Expr::toSExpr).toList());
                names(json, "index", pivot.index());
                if (pivot.aggregates()) {
                    PlanWriter.aggregates(json, pivot.values());
                } else {
                    PlanWriter.named(json.putArray("values"), pivot.values());
                }
            }
        }
    }

    private static void names(ObjectNode json, String field, @Nullable List<String> names) {
        if (names != null) {
            names.forEach(json.putArray(field)::add);
        }
    }
}
