package io.broadhead.lazy.plan;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// The names by which plan JSON refers to sources.
public final class SourceNames {
    private SourceNames() {}

    /// A plan's sources by name, once [#distinct] has made that unambiguous.
    public static Map<String, Step> of(Plan plan) {
        Map<String, Step> sources = new LinkedHashMap<>();
        var _ = distinct(plan, sources);
        return sources;
    }

    /// The plan in which a source whose name another has taken gets a numbered one.
    public static Plan distinct(Plan plan) {
        return distinct(plan, new HashMap<>());
    }

    private static Plan distinct(Plan plan, Map<String, Step> sources) {
        return rename(plan, scan -> {
            String name = scan.name();
            for (int number = 2;
                    !sources.computeIfAbsent(name, _ -> scan.source()).equals(scan.source());
                    number++) {
                name = scan.name() + "#" + number;
            }
            return name;
        });
    }

    /// The plan with its one source under another name.
    public static Plan named(Plan plan, String name) {
        if (of(plan).size() > 1) {
            throw new InvalidQueryException("named() needs a frame with one source, and this has " + of(plan).keySet()
                    + "; name each before they are combined");
        }
        return rename(plan, _ -> name);
    }

    /// The plan with other sources in the place of some, under the same names.
    public static Plan replace(Plan plan, Map<Step, Step> sources) {
        return mapScans(
                plan,
                scan -> new Plan.Scan(scan.name(), sources.getOrDefault(scan.source(), scan.source()), scan.columns()));
    }

    private static Plan rename(Plan plan, Function<Plan.Scan, String> names) {
        return mapScans(plan, scan -> new Plan.Scan(names.apply(scan), scan.source(), scan.columns()));
    }

    private static Plan mapScans(Plan plan, UnaryOperator<Plan.Scan> change) {
        if (plan instanceof Plan.Scan scan) {
            return change.apply(scan);
        }
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(mapScans(input, change));
        }
        return plan.withInputs(inputs);
    }
}
