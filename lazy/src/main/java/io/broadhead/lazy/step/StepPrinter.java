package io.broadhead.lazy.step;

import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Writes steps as `explain()` shows them.
public final class StepPrinter {
    private StepPrinter() {}

    /// One line for each step, with its input indented below it.
    public static String tree(Step root) {
        StringBuilder text = new StringBuilder();
        int depth = 0;
        for (Step step = root; step != null; step = step.input()) {
            text.repeat("  ", depth++).append(line(step)).append('\n');
        }
        return text.toString();
    }

    public static String line(Step step) {
        return Quoting.escapeControls(
                switch (step) {
                    case Step.Scan(var source, var schema, var hints) ->
                        "scan " + source.describe() + " " + schema.names()
                                + (hints.isEmpty() ? "" : " skipping by " + list(hints, Term::describe));
                    case Step.Filter filter -> "filter " + list(filter.conditions(), Term::describe);
                    case Step.Project project -> "project " + list(project.outputs(), StepPrinter::output);
                    case Step.Aggregate aggregate -> aggregate(aggregate);
                    case Step.Sort(var _, var keys, var top) ->
                        (top.isPresent() ? "top " + top.getAsLong() + " by " : "sort by ")
                                + list(keys, StepPrinter::ordering);
                    case Step.Limit(var _, long offset, long count) ->
                        "limit " + count + (offset == 0 ? "" : " from row " + offset);
                    case Step.Attach attach -> "attach " + attach.name();
                    case Step.Unordered _ -> "unordered";
                });
    }

    private static String aggregate(Step.Aggregate step) {
        String measures = "aggregate "
                + list(step.measures(), m -> m.name() + " = " + m.reduction().describe());
        if (step.keys().isEmpty()) {
            return measures;
        }
        return measures + " by " + list(step.keys(), StepPrinter::output)
                + (step.dense().isPresent() ? " below " + step.dense().getAsInt() : "")
                + (step.ordered() ? "" : " unordered");
    }

    private static String output(Output output) {
        return output.term().equals(output.reference())
                ? output.name()
                : output.name() + " = " + output.term().describe();
    }

    private static String ordering(Step.Ordering key) {
        SortOrder order = key.order();
        return key.column()
                + (order.descending() ? " descending" : "")
                + (order.nullsFirst() ? " nulls first" : "")
                + (order.floats() == FloatOrder.IEEE
                        ? ""
                        : " " + order.floats().name().toLowerCase(Locale.ROOT));
    }

    private static <T> String list(List<T> items, Function<T, String> show) {
        return items.stream().map(show).toList().toString();
    }
}
