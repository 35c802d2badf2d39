package io.broadhead.lazy.plan;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Reads plan JSON. Sources are only looked up by name: reading never opens a file or loads a class.
public final class PlanReader {
    private static final Map<String, List<String>> FIELDS = new TreeMap<>(Map.ofEntries(
            Map.entry("scan", List.of("source", "columns")),
            Map.entry("filter", List.of("input", "predicate")),
            Map.entry("select", List.of("input", "exprs")),
            Map.entry("with_columns", List.of("input", "exprs")),
            Map.entry("aggregate", List.of("input", "aggs")),
            Map.entry("group_by", List.of("input", "keys", "aggs", "dense")),
            Map.entry("sort", List.of("input", "by", "nulls", "float_order")),
            Map.entry("window", List.of("input", "specs")),
            Map.entry("group_by_dynamic", TimeGroupJson.DYNAMIC_FIELDS),
            Map.entry("rolling", TimeGroupJson.ROLLING_FIELDS),
            Map.entry("limit", List.of("input", "count", "offset")),
            Map.entry("join", JoinJson.JOIN_FIELDS),
            Map.entry("join_asof", JoinJson.AS_OF_FIELDS),
            Map.entry("concat", List.of("inputs", "how")),
            Map.entry("unordered", List.of("input"))));

    static {
        FIELDS.putAll(ReshapeJson.FIELDS);
    }

    private static final List<String> AGGREGATES = Stream.concat(
                    Arrays.stream(Aggregation.values()).map(Aggregation::symbol), Stream.of("expr"))
            .toList();

    private final Map<String, Step> sources;

    private PlanReader(Map<String, Step> sources) {
        this.sources = sources;
    }

    /// The plan that `json` describes.
    ///
    /// @throws GrammarException with the path of the mistake
    public static Plan read(String json, Map<String, Step> sources) {
        JsonCursor root = JsonCursor.parse(json);
        root.find("version").ifPresent(version -> {
            if (version.count(Long.MAX_VALUE) > PlanWriter.VERSION) {
                throw version.error("this release reads versions up to " + PlanWriter.VERSION);
            }
        });
        return new PlanReader(sources).plan(root);
    }

    private Plan plan(JsonCursor json) {

        String op = json.get("op").oneOf("op", List.copyOf(FIELDS.keySet()));
        json.allowOnly(Stream.concat(Stream.of("op", "version"), requireNonNull(FIELDS.get(op)).stream())
                .toList());
        return switch (op) {
            case "scan" -> scan(json);
            case "join" -> new Plan.Join(plan(json.get("left")), plan(json.get("right")), JoinJson.readJoin(json));
            case "join_asof" -> new Plan.Join(plan(json.get("left")), plan(json.get("right")), JoinJson.readAsOf(json));
            case "concat" ->
                new Plan.Concat(
                        json.get("inputs").elements().stream().map(this::plan).toList(),
                        json.find("how")
                                .map(how -> how.constant("kind of concat", Plan.Concat.How.values()))
                                .orElse(Plan.Concat.How.VERTICAL));
            default -> unary(op, json, plan(json.get("input")));
        };
    }

    private static Plan unary(String op, JsonCursor json, Plan input) {
        return switch (op) {
            case "filter" -> new Plan.Filter(input, json.get("predicate").expr());
            case "select" -> new Plan.Select(input, named(json.get("exprs")));
            case "with_columns" -> new Plan.WithColumns(input, named(json.get("exprs")));
            case "aggregate" -> new Plan.Aggregate(input, aggregates(json.get("aggs")));
            case "group_by" ->
                new Plan.GroupBy(
                        input,
                        named(json.get("keys")),
                        aggregates(json.get("aggs")),
                        json.find("dense").stream()
                                .mapToInt(count -> (int) count.count(Integer.MAX_VALUE))
                                .findFirst());
            case "sort" -> new Plan.Sort(input, sortKeys(json.get("by"), json));
            case "window" -> WindowJson.read(json, input);
            case "group_by_dynamic" -> TimeGroupJson.readDynamic(json, input);
            case "rolling" -> TimeGroupJson.readRolling(json, input);
            case "limit" ->
                new Plan.Limit(
                        input,
                        json.find("offset").map(JsonCursor::integer).orElse(0L),
                        json.get("count").count(Long.MAX_VALUE));
            case "unordered" -> new Plan.Unordered(input);
            default -> new Plan.Reshaped(input, ReshapeJson.read(op, json));
        };
    }

    private Plan scan(JsonCursor json) {
        String name = json.get("source").oneOf("source", List.copyOf(sources.keySet()));
        List<String> columns = json.find("columns")
                .map(list -> list.elements().stream().map(JsonCursor::text).toList())
                .orElse(null);
        return new Plan.Scan(name, requireNonNull(sources.get(name)), columns);
    }

    static List<Plan.Named> named(JsonCursor json) {
        return json.elements().stream().map(PlanReader::pair).toList();
    }

    static Plan.Named pair(JsonCursor json) {
        List<JsonCursor> pair = json.tuple(2, 2, "[name, expression]");
        return new Plan.Named(pair.getFirst().text(), pair.getLast().expr());
    }

    static List<Plan.Named> aggregates(JsonCursor json) {
        return json.elements().stream().map(PlanReader::aggregate).toList();
    }

    private static Plan.Named aggregate(JsonCursor json) {
        List<JsonCursor> parts = json.tuple(2, 3, "[aggregate, name, expression]");
        String function = parts.getFirst().oneOf("aggregate", AGGREGATES);
        String name = parts.get(1).text();
        if (parts.size() == 3) {
            Expr argument = parts.getLast().expr();
            return new Plan.Named(
                    name,
                    Aggregation.ofSymbol(function).map(argument::aggregate).orElse(argument));
        }
        if (!function.equals("count") && !function.equals("len")) {
            throw json.error(function + " needs an expression");
        }
        return new Plan.Named(name, Exprs.len());
    }

    /// `owner` has the options of the keys that have none of their own.
    static List<SortKey> sortKeys(JsonCursor keys, JsonCursor owner) {
        SortOrder defaults = withOptions(Exprs.asc(""), owner).order();
        return keys.elements().stream().map(key -> sortKey(key, defaults)).toList();
    }

    private static SortKey sortKey(JsonCursor json, SortOrder defaults) {
        if (json.node().isObject()) {
            json.allowOnly(List.of("column", "expr", "descending", "nulls", "float_order"));
            if (json.find("column").isPresent() && json.find("expr").isPresent()) {
                throw json.error("a key has a \"column\" or an \"expr\", not both");
            }
            Expr expr = json.find("expr")
                    .map(JsonCursor::expr)
                    .orElseGet(() -> Exprs.col(json.get("column").text()));
            boolean descending = json.find("descending").map(JsonCursor::flag).orElse(false);
            return withOptions(sortKey(expr, descending, defaults), json);
        }
        List<JsonCursor> parts = json.tuple(2, 3, "[name, descending] or an object");
        SortKey key = sortKey(Exprs.col(parts.getFirst().text()), parts.get(1).flag(), defaults);
        if (parts.size() == 2) {
            return key;
        }
        parts.getLast().allowOnly(List.of("nulls", "float_order"));
        return withOptions(key, parts.getLast());
    }

    private static SortKey sortKey(Expr expr, boolean descending, SortOrder defaults) {
        return new SortKey(expr, new SortOrder(descending, defaults.nullsFirst(), defaults.floats()));
    }

    static SortKey withOptions(SortKey key, JsonCursor json) {
        SortKey placed = json.find("nulls")
                .map(nulls -> nulls.oneOf("null placement", List.of("last", "first")))
                .map(side -> side.equals("first") ? key.nullsFirst() : key.nullsLast())
                .orElse(key);
        return json.find("float_order")
                .map(order -> placed.floatOrder(order.constant("float order", FloatOrder.values())))
                .orElse(placed);
    }
}
