package io.broadhead.lazy.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.broadhead.expr.Closed;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.TimeGroups;
import java.util.List;
import java.util.stream.Stream;

/// The ops `group_by_dynamic` and `rolling` of plan JSON.
final class TimeGroupJson {
    static final List<String> ROLLING_FIELDS = List.of("input", "index", "keys", "aggs", "period", "offset", "closed");
    static final List<String> DYNAMIC_FIELDS = Stream.concat(
                    ROLLING_FIELDS.stream(), Stream.of("every", "label", "boundaries", "from_first_row"))
            .toList();

    private TimeGroupJson() {}

    static Plan readDynamic(JsonCursor json, Plan input) {
        DynamicGroups plain = DynamicGroups.every(json.get("every").text());
        return read(
                json,
                input,
                new DynamicGroups(
                        plain.every(),
                        json.find("period").map(JsonCursor::text).orElse(plain.period()),
                        json.find("offset").map(JsonCursor::text).orElse(plain.offset()),
                        closed(json, plain.closed()),
                        json.find("label")
                                .map(label -> label.constant("label", DynamicGroups.Label.values()))
                                .orElse(plain.label()),
                        json.find("boundaries").map(JsonCursor::flag).orElse(false),
                        json.find("from_first_row").map(JsonCursor::flag).orElse(false)));
    }

    static Plan readRolling(JsonCursor json, Plan input) {
        RollingGroups plain = RollingGroups.period(json.get("period").text());
        return read(
                json,
                input,
                json.find("offset")
                        .map(offset -> plain.withOffset(offset.text()))
                        .orElse(plain)
                        .withClosed(closed(json, plain.closed())));
    }

    private static Closed closed(JsonCursor json, Closed fallback) {
        return json.find("closed")
                .map(side -> side.constant("closed side", Closed.values()))
                .orElse(fallback);
    }

    private static Plan read(JsonCursor json, Plan input, TimeGroups groups) {
        JsonCursor index = json.get("index");
        return new Plan.GroupByTime(
                input,
                json.find("keys").map(PlanReader::named).orElse(List.of()),
                index.node().isTextual() ? Plan.Named.of(Exprs.col(index.text())) : PlanReader.pair(index),
                groups,
                PlanReader.aggregates(json.get("aggs")));
    }

    static void write(Plan.GroupByTime plan, ObjectNode json) {
        switch (plan.groups()) {
            case DynamicGroups groups ->
                json.put("op", "group_by_dynamic")
                        .put("every", groups.every())
                        .put("period", groups.period())
                        .put("offset", groups.offset())
                        .put("closed", JsonCursor.spelling(groups.closed()))
                        .put("label", JsonCursor.spelling(groups.label()))
                        .put("boundaries", groups.boundaries())
                        .put("from_first_row", groups.fromFirstRow());
            case RollingGroups groups ->
                json.put("op", "rolling")
                        .put("period", groups.period())
                        .put("offset", groups.offset())
                        .put("closed", JsonCursor.spelling(groups.closed()));
        }
        json.putArray("index").add(plan.index().name()).add(plan.index().expr().toSExpr());
        PlanWriter.named(json.putArray("keys"), plan.keys());
        PlanWriter.aggregates(json, plan.aggs());
    }
}
