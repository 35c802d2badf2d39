package io.broadhead.lazy.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.lazy.step.AsOfStep;
import java.math.BigDecimal;
import java.util.List;

/// The ops `join` and `join_asof` of plan JSON.
final class JoinJson {
    static final List<String> JOIN_FIELDS =
            List.of("left", "right", "left_on", "right_on", "how", "suffix", "condition", "validate", "maintain_order");
    static final List<String> AS_OF_FIELDS = List.of(
            "left",
            "right",
            "left_on",
            "right_on",
            "by",
            "by_right",
            "tolerance",
            "strategy",
            "suffix",
            "allow_exact_matches");

    private JoinJson() {}

    static JoinSpec readJoin(JsonCursor json) {
        return new JoinSpec(
                json.get("how").constant("kind of join", JoinSpec.How.values()),
                keys(json, "left_on"),
                keys(json, "right_on"),
                json.find("condition").map(JsonCursor::expr).orElse(null),
                suffix(json),
                json.find("validate")
                        .map(text -> JoinSpec.Cardinality.of(text.oneOf("validation", JoinSpec.Cardinality.symbols())))
                        .orElse(JoinSpec.Cardinality.MANY_TO_MANY),
                json.find("maintain_order").map(JsonCursor::flag).orElse(false),
                null);
    }

    static JoinSpec readAsOf(JsonCursor json) {
        return JoinSpec.of(JoinSpec.How.LEFT)
                .withKeys(keys(json, "by"), keys(json, json.find("by_right").isPresent() ? "by_right" : "by"))
                .withSuffix(suffix(json))
                .withAsOf(new JoinSpec.AsOf(
                        key(json.get("left_on")),
                        key(json.get("right_on")),
                        json.find("strategy")
                                .map(text -> text.constant("strategy", AsOfStep.Direction.values()))
                                .orElse(AsOfStep.Direction.BACKWARD),
                        json.find("tolerance").map(JoinJson::tolerance).orElse(null),
                        json.find("allow_exact_matches").map(JsonCursor::flag).orElse(true)));
    }

    private static String suffix(JsonCursor json) {
        return json.find("suffix").map(JsonCursor::text).orElse(JoinSpec.SUFFIX);
    }

    private static List<Expr> keys(JsonCursor json, String field) {
        return json.find(field).stream()
                .flatMap(list -> list.elements().stream())
                .map(JoinJson::key)
                .toList();
    }

    private static Expr key(JsonCursor json) {
        if (!json.node().isObject()) {
            return Exprs.col(json.text());
        }
        json.allowOnly(List.of("expr"));
        return json.get("expr").expr();
    }

    private static JoinSpec.Tolerance tolerance(JsonCursor json) {
        boolean seconds = json.node().isObject();
        if (seconds) {
            json.allowOnly(List.of("seconds"));
        }
        JsonCursor amount = seconds ? json.get("seconds") : json;
        if (!amount.node().isNumber()) {
            throw amount.error("expected a number");
        }
        return new JoinSpec.Tolerance(amount.node().decimalValue(), seconds);
    }

    static void write(JoinSpec spec, ObjectNode json) {
        if (spec.asOf() instanceof JoinSpec.AsOf asOf) {
            json.put("op", "join_asof");
            json.set("left_on", key(asOf.left()));
            json.set("right_on", key(asOf.right()));
            keys(json.putArray("by"), spec.leftOn());
            keys(json.putArray("by_right"), spec.rightOn());
            json.put("strategy", JsonCursor.spelling(asOf.direction())).put("allow_exact_matches", asOf.exact());
            if (asOf.tolerance() instanceof JoinSpec.Tolerance(BigDecimal amount, boolean seconds)) {
                (seconds ? json.putObject("tolerance") : json)
                        .put(seconds ? "seconds" : "tolerance", amount.setScale(Math.max(0, amount.scale())));
            }
        } else {
            json.put("op", "join").put("how", JsonCursor.spelling(spec.how()));
            keys(json.putArray("left_on"), spec.leftOn());
            keys(json.putArray("right_on"), spec.rightOn());
            if (spec.condition() instanceof Expr condition) {
                json.put("condition", condition.toSExpr());
            }
            json.put("validate", spec.validate().symbol()).put("maintain_order", spec.maintainOrder());
        }
        json.put("suffix", spec.suffix());
    }

    private static void keys(ArrayNode json, List<Expr> keys) {
        keys.forEach(key -> json.add(key(key)));
    }

    private static JsonNode key(Expr key) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return key instanceof Expr.Col(String name)
                ? nodes.textNode(name)
                : nodes.objectNode().put("expr", key.toSExpr());
    }
}
