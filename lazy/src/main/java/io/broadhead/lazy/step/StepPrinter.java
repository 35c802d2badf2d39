package io.broadhead.lazy.step;

import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/// Writes steps as `explain()` shows them.
public final class StepPrinter {
    private StepPrinter() {}

    /// One line for each step, with its inputs indented below it. Shared steps are shown the first time only.
    public static String tree(Step root) {
        return tree(root, _ -> "");
    }

    /// The same, with a note after each line.
    public static String tree(Step root, Function<Step, String> note) {
        StringBuilder text = new StringBuilder();
        append(root, 0, note, new HashSet<>(), text);
        return text.toString();
    }

    private static void append(
            Step step, int depth, Function<Step, String> note, Set<Integer> shown, StringBuilder text) {
        text.repeat("  ", depth).append(line(step)).append(note.apply(step)).append('\n');
        if (!(step instanceof Step.Shared shared) || shown.add(shared.number())) {
            for (Step input : step.inputs()) {
                append(input, depth + 1, note, shown, text);
            }
        }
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
                    case Step.Shared shared -> "shared " + shared.number();
                    case Step.Concat _ -> "concat";
                    case Step.Beside _ -> "concat horizontally";
                    case JoinStep join -> join.describe();
                    case AsOfStep join -> join.describe();
                    case TableStep whole -> whole.describe();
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
