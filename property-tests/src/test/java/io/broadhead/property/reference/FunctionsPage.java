package io.broadhead.property.reference;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.catalog.TypeRule;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.generate.Probes;
import io.broadhead.property.run.CpuOnlyList;
import io.broadhead.property.run.Devices;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The text of `docs/functions.md`.
final class FunctionsPage {
    private static final String INTRODUCTION = """
            # Functions

            Every function has a name in the [grammar](grammars.md), and its fluent methods are on both `Expr` and `Series`. Those
            of `Exprs` take a `Series` as an operand, and `call` reaches any row-wise function by name. [Casts](casts.md) and
            [`list().eval`](nested.md#an-expression-for-each-element) have pages of their own. This one is generated from the catalog.

            ```java
            Series a = Series.ofLong("a", -7, 7);
            a.floorDiv(2).toList();      // [-4, 3]
            a.call("div", 2).toList();   // [-3, 3]
            ```

            - **Name**: the canonical name, then the aliases that the grammar also reads.
            - **Takes**: a dictionary column is taken wherever its values are. Options follow, with the grammar's defaults.
            - **Gives**: *promoted* is the type in which the operands [meet](semantics.md#types). *float* is f32 where that type is
              f32, and f64 otherwise.
            - **Nulls**: the result is null where any argument is, unless the function has its own rule.
            - **Raises**: the kinds of first argument for which a value can raise a `ComputeException`.
            - **Devices**: *all* is the CPU and the [GPUs](gpu.md). The reasons for the others are [at the end](#left-to-the-cpu).
            """;

    private final FluentMethods fluent = new FluentMethods();
    private final StringBuilder page = new StringBuilder(INTRODUCTION);

    FunctionsPage() {
        for (Catalog.Family family : Catalog.families()) {
            table(family.title(), "", "Name", "Fluent", "Takes", "Gives", "Nulls", "Raises", "Devices", "Meaning");
            family.functions().forEach(this::add);
        }
        table(
                "Aggregates",
                "[Aggregates](aggregates.md) gives their types and meanings.\n\n",
                "Name",
                "Fluent",
                "Options",
                "Devices");
        for (Aggregation function : Aggregation.values()) {
            row(
                    code(Stream.of(function.symbol())),
                    code(fluent.of(function.symbol()).stream()),
                    options(function.defaults()),
                    runsOnGpus(function) ? "all" : "CPU");
        }
        table(
                "Functions of other rows",
                "[Windows](windows.md) and [Whole columns](columns.md) give their types and meanings. [On a GPU](windows.md#on-a-gpu) lists the cases that are left to the CPU.\n\n",
                "Name",
                "Fluent",
                "Options");
        for (WindowFunction function : WindowFunction.values()) {
            row(
                    code(Stream.of(function.symbol())),
                    code(fluent.of(function.symbol()).stream()),
                    options(function.defaults()));
        }
        addCpuOnlyList();
    }

    String text() {
        return page.toString();
    }

    private void table(String title, String note, String... headings) {
        page.append("\n## ").append(title).append("\n\n").append(note);
        row(headings);
        page.append("|---".repeat(headings.length)).append("|\n");
    }

    private void row(String... cells) {
        page.append(Stream.of(cells)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    private void add(ScalarFunction function) {
        List<Probes.Probe> probes = Probes.of(function);
        TypeRule rule = function.types();
        String count = rule.most() == rule.fewest()
                ? ""
                : rule.most() == Integer.MAX_VALUE ? " or more" : " to " + rule.most();
        row(
                code(Stream.concat(Stream.of(function.name()), function.aliases().stream())),
                code(fluent.of(function.name()).stream()),
                rule.fewest() + count + ": " + rule.accepts()
                        + (function.defaults().isEmpty() ? "" : "; " + options(function.defaults())),
                result(probes),
                function.nulls() == ScalarFunction.Nulls.PROPAGATE ? "" : "own rule",
                raises(probes),
                devices(function, probes),
                function.summary());
    }

    private static String devices(ScalarFunction function, List<Probes.Probe> probes) {
        if (CpuOnlyList.of(function.name()).orElse(null) instanceof CpuOnlyList listed) {
            return (listed.isWhole() ? "CPU: " : "all, but the CPU for ") + listed.label();
        }
        return probes.stream().anyMatch(probe -> Devices.runOnGpus(probe.call())) ? "all" : "CPU: nested";
    }

    private void addCpuOnlyList() {
        table(
                "Left to the CPU",
                "A stage with one such call runs on the CPU as a whole, and `explain()` says why.\n\n",
                "Devices",
                "Functions",
                "Reason");
        for (CpuOnlyList listed : CpuOnlyList.values()) {
            row(listed.label(), code(listed.functions().stream()), listed.reason());
        }
        row(
                "huge patterns",
                "Any call with a regular expression whose automaton has over 65,536 transitions, as"
                        + " `^[ab]{16}a` has. A long pattern may have fewer",
                "A GPU is sent the whole automaton");
        row("nested", "Any call that takes or gives a list, a struct, a map or a union", "A kernel's values are flat");
    }

    private static String raises(List<Probes.Probe> probes) {
        List<String> failing =
                kinds(probes.stream().filter(probe -> probe.term().canFail()));
        return !failing.isEmpty() && failing.equals(kinds(probes.stream())) ? "any" : String.join(", ", failing);
    }

    private static List<String> kinds(Stream<Probes.Probe> probes) {
        return probes.map(probe -> probe.kind().replaceAll(" of .*", ""))
                .distinct()
                .toList();
    }

    /// Nothing where only the meaning can say.
    private static String result(List<Probes.Probe> probes) {
        List<DataType> types = probes.stream()
                .map(probe -> probe.term().type().decoded())
                .distinct()
                .toList();
        if (!probes.isEmpty()
                && probes.stream().allMatch(probe -> keepsKind(probe.term()))
                && (types.size() > 1 || types.contains(DataType.INT64))) {
            return "promoted";
        }
        if (types.equals(List.of(DataType.FLOAT64))
                && probes.stream().anyMatch(probe -> probe.kind().equals("floats"))) {
            return "float";
        }
        return types.size() == 1 ? types.getFirst().toString() : "";
    }

    private static boolean keepsKind(Term.Apply call) {
        return call.arguments().stream()
                .anyMatch(argument -> argument instanceof Term.Column
                        && argument.type().getClass() == call.type().getClass());
    }

    private static boolean runsOnGpus(Aggregation function) {
        if (EnumSet.of(Aggregation.MODES, Aggregation.QUANTILES, Aggregation.PIVOT_WIDER, Aggregation.JOIN_STRINGS)
                .contains(function)) {
            return false;
        }
        Expr argument = col(function == Aggregation.ANY || function == Aggregation.ALL ? "Booleans" : "integers");
        List<Expr> arguments =
                Collections.nCopies(function.arity(), function == Aggregation.REQUIRE ? argument.sum() : argument);
        return Devices.runOnGpus(new Compound(new Compound.Aggregate(function), arguments));
    }

    private static String options(FunctionOptions options) {
        return options.isEmpty() ? "" : "`" + options.toString().strip() + "`";
    }

    private static String code(Stream<String> names) {
        return names.map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }
}
