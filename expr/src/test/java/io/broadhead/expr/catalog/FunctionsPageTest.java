package io.broadhead.expr.catalog;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.ColumnOps;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Evaluation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.ListOps;
import io.broadhead.expr.StringOps;
import io.broadhead.expr.TemporalOps;
import io.broadhead.expr.typed.Term;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Keeps the table in `docs/functions.md` equal to the catalog. `-Dbroadhead.update=true` rewrites it.
class FunctionsPageTest {
    private static final String HEADER = "| Name | Fluent | Arguments | Gives | Nulls | Raises | Meaning |\n";
    private static final List<String> PROBES =
            List.of("bool", "i64", "f64", "(decimal 38 2)", "str", "date", "(timestamp s)");

    @Test
    void thePageListsTheCatalog() throws IOException, ReflectiveOperationException {
        Path file = Path.of(System.getProperty("broadhead.root"), "docs", "functions.md");
        String page = Files.readString(file).replace("\r\n", "\n");
        int start = page.indexOf(HEADER);
        String current = page.substring(0, start) + table() + page.substring(page.indexOf("\n\n", start));
        if (Boolean.getBoolean("broadhead.update")) {
            Files.writeString(file, current);
        } else {
            assertThat(page)
                    .as("%s; rewrite it with -Dbroadhead.update=true", file)
                    .isEqualTo(current);
        }
    }

    private static String table() throws ReflectiveOperationException {
        Map<String, String> fluent = new HashMap<>(Map.of("coalesce", "coalesce", "case_when", "when"));
        fluent.putAll(methods(ColumnOps.class, col("a"), ""));
        fluent.putAll(methods(StringOps.class, col("a").str(), "str()."));
        fluent.putAll(methods(TemporalOps.class, col("a").dt(), "dt()."));
        fluent.putAll(methods(ListOps.class, col("a").list(), "list()."));
        fluent.putAll(Map.of(
                "make_struct",
                "struct",
                "struct_field",
                "struct().field",
                "concat_list",
                "concatList",
                "list_sublist",
                "list().slice",
                "list_element",
                "list().get"));
        StringJoiner table = new StringJoiner("\n", HEADER + "|---".repeat(7) + "|\n", "");
        for (ScalarFunction function : Catalog.all()) {
            List<Term> calls = function.body() instanceof OnVectors ? List.of() : probe(function);
            TypeRule rule = function.types();
            table.add(Stream.of(
                            code(Stream.concat(Stream.of(function.name()), function.aliases().stream())),
                            code(Stream.ofNullable(fluent.get(function.name()))),
                            rule.fewest() + (rule.most() > rule.fewest() ? " or more: " : ": ") + rule.accepts(),
                            function.body() instanceof OnVectors ? "" : result(calls),
                            function.nulls() == ScalarFunction.Nulls.PROPAGATE ? "" : "own rule",
                            function.body() == OnVectors.MAY_FAIL
                                    ? "lists"
                                    : calls.stream()
                                            .filter(Term::canFail)
                                            .map(FunctionsPageTest::kind)
                                            .distinct()
                                            .collect(Collectors.joining(", ")),
                            function.summary())
                    .collect(Collectors.joining(" | ", "| ", " |")));
        }
        return table.toString();
    }

    /// The fluent methods that are one call and nothing more, by the function that each calls.
    private static Map<String, String> methods(Class<?> owner, Object receiver, String prefix)
            throws ReflectiveOperationException {
        Map<String, String> methods = new HashMap<>();
        for (Method method : owner.getMethods()) {
            Object[] literals = Stream.of(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 1 : "b")
                    .toArray();
            if (Set.of(Object.class, String.class, int.class).containsAll(List.of(method.getParameterTypes()))
                    && method.invoke(receiver, literals) instanceof Compound call
                    && call.head() instanceof Compound.Call(String function, var _)
                    && call.arguments().stream().noneMatch(Compound.class::isInstance)) {
                methods.put(function, prefix + method.getName());
            }
        }
        return methods;
    }

    /// The function on columns of each kind of type that it takes.
    private static List<Term> probe(ScalarFunction function) {
        List<Term> calls = new ArrayList<>();
        for (String type : PROBES) {
            for (Expr other : List.of(col(type), col("i64"), lit("1d"))) {
                List<Expr> arguments =
                        new ArrayList<>(Collections.nCopies(function.types().fewest(), other));
                arguments.set(0, col(function.syntax() == ScalarFunction.Syntax.BRANCHES ? "bool" : type));
                try {
                    calls.add(Evaluation.bind(new Compound(new Compound.Call(function.name()), arguments)));
                    break;
                } catch (InvalidQueryException _) {
                    // It does not take these kinds.
                }
            }
        }
        return calls;
    }

    /// The kind of a call's first argument.
    private static String kind(Term call) {
        return switch (((Term.Apply) call).arguments().getFirst().type()) {
            case DataType.Int _ -> "integers";
            case DataType.Floating _ -> "floats";
            case DataType.Decimal _ -> "decimals";
            case DataType.Text _ -> "strings";
            case DataType.Days _ -> "dates";
            default -> "timestamps";
        };
    }

    private static String result(List<Term> calls) {
        List<DataType> types = calls.stream().map(Term::type).distinct().toList();
        if (types.size() == 1 && !Set.of(DataType.INT64, DataType.FLOAT64).contains(types.getFirst())) {
            return types.getFirst().toString();
        }
        return calls.stream().allMatch(call -> call.type() instanceof DataType.Floating) ? "float" : "promoted";
    }

    private static String code(Stream<String> names) {
        return names.map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }
}
