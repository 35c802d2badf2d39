package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.EveryCharacter;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The tables that are built from the JDK's data agree with pyarrow's and Python's.
class UnicodeTest {
    /// The characters with a case, or another one, that came with Unicode 16. Python 3.13 has 15.1.
    private static final Pattern NEWER_THAN_PYTHON =
            Pattern.compile("[\u019B\u0264\u1C89\u1C8A\uA7CB-\uA7CD\uA7DA-\uA7DC\\x{10D50}-\\x{10D85}]");

    /// The characters whose case changed in Unicode 17, which pyarrow has.
    private static final String CHANGED_SINCE_JAVA = "\u0295\uA7D3\uA7D5";

    @Test
    void classesAndSimpleMappingsAreArrows() {
        agree(EveryCharacter.calling(
                Catalog.all().stream()
                        .map(ScalarFunction::name)
                        .filter(name -> name.matches(
                                "(utf8|ascii)_(is_.*|upper|lower|swapcase|title|trim_whitespace)|str_escape_regex"))
                        .toList(),
                point -> CHANGED_SINCE_JAVA.indexOf(point) < 0));
    }

    @Test
    void fullMappingsArePythons() {
        agree(EveryCharacter.calling(
                List.of("str_to_uppercase", "str_to_lowercase", "utf8_casefold"),
                point -> !NEWER_THAN_PYTHON.matcher(Character.toString(point)).matches()));
    }

    private static void agree(Case query) {
        Outcome.Done ours = (Outcome.Done) Broadhead.run(query, Broadhead.CPU);
        Outcome.Done theirs = (Outcome.Done) Pyarrow.run(query);
        List<Scalar> characters = query.rows().columns().getFirst();
        List<String> differences = ours.schema().names().stream()
                .flatMap(function -> IntStream.range(0, characters.size())
                        .filter(row -> !Objects.equals(
                                ours.column(function).get(row),
                                theirs.column(function).get(row)))
                        .mapToObj(row -> "%s U+%04X"
                                .formatted(
                                        function, characters.get(row).asString().codePointAt(0))))
                .toList();
        assertThat(ours.rows()).isGreaterThan(10_000);
        assertThat(differences).isEmpty();
    }
}
