package io.broadhead.property.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Probes;
import io.broadhead.property.run.CpuOnlyList;
import io.broadhead.property.run.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
    void theGpusTakeEveryCallOnFlatValuesButForThoseListed() {
        Map<String, Set<Boolean>> placements = new TreeMap<>();
        for (ScalarFunction function : Functions.CHOSEN) {
            Probes.of(function).stream()
                    .filter(probe -> !involvesNested(probe.term()))
                    .forEach(probe -> placements
                            .computeIfAbsent(function.name(), _ -> new HashSet<>())
                            .add(Devices.runOnGpus(probe.call())));
        }
        placements.values().removeIf(Set.of(true)::equals);
        assertThat(placements.keySet())
                .containsExactlyInAnyOrderElementsOf(Stream.of(CpuOnlyList.values())
                        .flatMap(listed -> listed.functions().stream())
                        .toList());
        placements.forEach((function, onGpus) -> assertThat(onGpus.contains(true))
                .as("whether some call of %s runs on the GPUs", function)
                .isEqualTo(!CpuOnlyList.of(function).orElseThrow().isWhole()));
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
                .isEmpty();
    }

    /// A composed function has its operands further down, so every part counts.
    private static boolean involvesNested(Term term) {
        return term.type().decoded() instanceof DataType.Nested
                || (term instanceof Term.Apply call
                        && call.arguments().stream().anyMatch(ReferenceTest::involvesNested));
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
}
