package io.broadhead.property.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Probes;
import io.broadhead.property.run.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    /// A composed function has its operands further down, so every part counts.
    @Test
    void noTwoFunctionsShareAName() {
        assertThat(Catalog.names()).doesNotHaveDuplicates();
    }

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
