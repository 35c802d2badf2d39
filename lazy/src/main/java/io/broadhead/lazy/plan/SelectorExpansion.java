package io.broadhead.lazy.plan;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Naming;
import io.broadhead.expr.RowFolds;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.lazy.scan.Unbound;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Replaces each expression that holds a [ColumnSelector] by one expression for each column.
///
/// Several selectors in one expression advance together, so they must select equally many columns, or one.
/// Among the
/// arguments of a function that takes any number, such as `coalesce` or the keys of `over`, a
/// selector gives several arguments instead.
final class SelectorExpansion {
    /// One form of an expression, and the first column that a selector gave it, if any.
    private record Form(Expr expr, @Nullable String column) {}

    private final Schema schema;
    private final Set<String> skipped;

    /// @param skipped columns that only a selector which lists them takes
    private SelectorExpansion(Schema schema, Set<String> skipped) {
        this.schema = schema;
        this.skipped = skipped;
    }

    /// A plan's top node without selectors, given its input's schema.
    static Plan.Unary expand(Plan.Unary plan, Schema schema) {
        SelectorExpansion all = new SelectorExpansion(schema, Set.of());
        return switch (plan) {
            case Plan.Filter(Plan input, Expr predicate) -> new Plan.Filter(input, all.single(predicate));
            case Plan.Select(Plan input, var exprs) -> new Plan.Select(input, all.outputs(exprs));
            case Plan.WithColumns(Plan input, var exprs) -> new Plan.WithColumns(input, all.outputs(exprs));
            case Plan.Aggregate(Plan input, var aggs) -> {
                List<Plan.Named> expanded = all.outputs(aggs);
                yield expanded.isEmpty() && !aggs.isEmpty()
                        ? new Plan.Select(input, expanded)
                        : new Plan.Aggregate(input, expanded);
            }
            case Plan.GroupBy(Plan input, var keys, var aggs, var dense) -> {
                List<Plan.Named> expanded = all.outputs(keys);
                yield new Plan.GroupBy(input, expanded, all.beside(expanded).outputs(aggs), dense);
            }
            case Plan.GroupByTime(Plan input, var keys, var index, var groups, var aggs) -> {
                List<Plan.Named> expanded = all.outputs(keys);
                yield new Plan.GroupByTime(
                        input,
                        expanded,
                        index,
                        groups,
                        all.beside(Stream.concat(expanded.stream(), Stream.of(index))
                                        .toList())
                                .outputs(aggs));
            }
            case Plan.Sort(Plan input, List<SortKey> keys) ->
                new Plan.Sort(
                        input,
                        keys.stream()
                                .flatMap(key ->
                                        all.forms(key.expr()).stream().map(form -> new SortKey(form.expr, key.order())))
                                .toList());
            default -> plan;
        };
    }

    private SelectorExpansion beside(List<Plan.Named> keys) {
        return new SelectorExpansion(schema, keys.stream().map(Plan.Named::name).collect(Collectors.toSet()));
    }

    private Expr single(Expr predicate) {
        List<Form> forms = forms(predicate);
        if (forms.size() != 1) {
            throw new InvalidQueryException(
                    "a filter takes one condition, and " + predicate + " stands for the columns "
                            + forms.stream().map(Form::column).toList());
        }
        return forms.getFirst().expr;
    }

    private List<Plan.Named> outputs(List<Plan.Named> outputs) {
        List<Plan.Named> expanded = new ArrayList<>();
        for (Plan.Named output : outputs) {
            for (Form form : forms(output.expr())) {
                expanded.add(new Plan.Named(named(output.name(), form.column), form.expr));
            }
        }
        return expanded;
    }

    private static String named(String template, @Nullable String column) {
        return column == null ? template : template.replace(ColumnSelector.EACH, column);
    }

    private List<Form> forms(Expr expr) {
        if (expr instanceof ColumnSelector selector) {
            return selector.resolve(schema).stream()
                    .filter(name -> selector.rule() instanceof ColumnSelector.Listed || !skipped.contains(name))
                    .map(name -> new Form(Exprs.col(name), name))
                    .toList();
        }
        if (!(expr instanceof Compound compound) || !compound.holdsSelector()) {
            return List.of(new Form(expr, null));
        }
        if (StructFunctions.selectsFields(compound)) {
            ColumnSelector fields = (ColumnSelector) compound.arguments().getLast();
            return forms(compound.arguments().getFirst()).stream()
                    .flatMap(struct -> fields(struct.expr, fields))
                    .toList();
        }
        List<List<Form>> arguments = new ArrayList<>();
        for (int i = 0; i < compound.arguments().size(); i++) {
            List<Form> forms = forms(compound.arguments().get(i));
            arguments.addAll(
                    takesAnyNumber(compound.head(), i)
                            ? forms.stream().map(List::of).toList()
                            : List.of(forms));
        }
        List<Integer> counts = arguments.stream()
                .map(List::size)
                .filter(size -> size != 1)
                .distinct()
                .toList();
        if (counts.size() > 1) {
            throw new InvalidQueryException("the selectors in " + compound + " take different numbers of columns: "
                    + arguments.stream()
                            .filter(forms -> forms.size() != 1)
                            .map(forms -> forms.stream().map(Form::column).toList())
                            .toList());
        }
        return IntStream.range(0, counts.isEmpty() ? 1 : counts.getFirst())
                .mapToObj(i -> join(
                        compound,
                        arguments.stream()
                                .map(forms -> forms.get(forms.size() == 1 ? 0 : i))
                                .toList()))
                .toList();
    }

    private static boolean takesAnyNumber(Compound.Head head, int argument) {
        if (head instanceof Compound.Fold) {
            return true;
        }
        if (head instanceof Compound.Window window) {
            return argument > 0
                    && (window.function() == WindowFunction.OVER || window.function() == WindowFunction.SORT_BY);
        }
        if (!(head instanceof Compound.Call call)) {
            return false;
        }
        ScalarFunction function = Catalog.named(call.function());
        return (function.syntax() == ScalarFunction.Syntax.PLAIN || function.syntax() == ScalarFunction.Syntax.FIELDS)
                && function.types().most() == Integer.MAX_VALUE;
    }

    private static Form join(Compound compound, List<Form> arguments) {
        String column = Stream.concat(arguments.stream().skip(compound.namingArgument()), arguments.stream())
                .map(Form::column)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        List<Expr> exprs = arguments.stream().map(Form::expr).toList();
        return switch (compound.head()) {
            case Compound.Alias(String name) ->
                new Form(new Compound(new Compound.Alias(named(name, column)), exprs), column);
            case Compound.Fold(boolean cumulative) -> new Form(RowFolds.of(exprs, cumulative), column);
            case Compound.Rename(Naming naming) -> {
                String name = naming.nameOf(exprs.getFirst());
                yield new Form(exprs.getFirst().alias(name), name);
            }
            default -> new Form(new Compound(compound.head(), exprs), column);
        };
    }

    private Stream<Form> fields(Expr struct, ColumnSelector selector) {
        DataType type =
                new RowScope(Step.Scan.of(new Unbound(schema))).bind(struct).type();
        Schema fields = StructFunctions.fields(type)
                .orElseThrow(() -> new InvalidQueryException(
                        "only a struct or a union has fields, and " + struct + " is " + type));
        return selector.resolve(fields).stream()
                .map(name -> new Form(struct.struct().field(name), name));
    }
}
