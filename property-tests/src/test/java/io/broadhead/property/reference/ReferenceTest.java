package io.broadhead.property.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Probes;
import io.broadhead.property.run.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    /// `-Dbroadhead.update=true` rewrites the page.
    @Test
    void thePageListsTheCatalog() throws IOException {
        Path file = Path.of(System.getProperty("broadhead.root"), "docs", "functions.md");
        String current = new FunctionsPage().text();
        if (Boolean.getBoolean("broadhead.update")) {
            Files.writeString(file, current);
        }
        assertThat(Files.readString(file).lines())
                .as("%s; rewrite it with -Dbroadhead.update=true", file)
                .containsExactlyElementsOf(current.lines().toList());
    }

    @Test
    void everyFunctionOfBooleansIntegersAndDatesRunsOnGpus() {
        List<Expr> calls = Functions.CHOSEN.stream()
                .flatMap(function -> Probes.of(function).stream())
                .filter(probe -> isPlain(probe.term()))
                .map(Probes.Probe::call)
                .toList();
        assertThat(calls)
                .isNotEmpty()
                .filteredOn(call -> !Devices.runOnGpus(call))
                .isEmpty();
    }

    /// A function on whole vectors has no body for the translator to check.
    @Test
    void onlyFunctionsOfNestedTypesWorkOnVectors() {
        assertThat(Functions.CHOSEN)
                .filteredOn(function -> function.body() instanceof OnVectors)
                .filteredOn(function -> {
                    List<Probes.Probe> probes = Probes.of(function);
                    return !probes.isEmpty() && probes.stream().noneMatch(probe -> involvesNested(probe.term()));
                })
                .extracting(ScalarFunction::name)
                .as("those that only relabel their operand aside")
                .isSubsetOf("extension_storage", "extension_wrap");
    }

    private static boolean involvesNested(Term.Apply call) {
        return Stream.concat(Stream.of(call), call.arguments().stream())
                .anyMatch(term -> term.type().decoded() instanceof DataType.Nested);
    }

    @Test
    void everyFunctionHasAFluentMethod() {
        FluentMethods fluent = new FluentMethods();
        assertThat(Stream.of(
                                Catalog.families().stream()
                                        .flatMap(family -> family.functions().stream())
                                        .map(ScalarFunction::name),
                                Stream.of(Aggregation.values()).map(Aggregation::symbol),
                                Stream.of(WindowFunction.values()).map(WindowFunction::symbol))
                        .flatMap(names -> names))
                .isNotEmpty()
                .filteredOn(name -> fluent.of(name).isEmpty())
                .isEmpty();
    }

    @Test
    void noTwoFunctionsShareAName() {
        assertThat(Catalog.names()).doesNotHaveDuplicates();
    }

    /// A composed function has its operands further down, so every part counts.
    private static boolean isPlain(Term term) {
        boolean plain = term.type() instanceof DataType.Int
                || term.type().equals(DataType.BOOLEAN)
                || term.type().equals(DataType.DATE);
        return plain
                && (!(term instanceof Term.Apply call)
                        || call.arguments().stream()
                                .allMatch(argument -> argument instanceof Term.Constant || isPlain(argument)));
    }
}
