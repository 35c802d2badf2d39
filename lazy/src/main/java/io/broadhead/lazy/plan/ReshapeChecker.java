package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Keep;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Distinct;
import io.broadhead.lazy.step.Explode;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.RowIndex;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/// Types a [Reshape].
public final class ReshapeChecker {
    private ReshapeChecker() {}

    static Step check(Plan.Reshaped plan, Step input) {
        return switch (plan.how()) {
            case Reshape.Unique unique -> unique(input, unique);
            case Reshape.Exploded(List<String> columns) -> Explode.of(input, columns);
            case Reshape.Reverse _ -> new Pick(input, new Pick.Reversed());
            case Reshape.Sample(Pick.Drawn rows) -> {
                if (rows.fraction().orElse(0) > 1 && !rows.replacement()) {
                    throw new InvalidQueryException(
                            "a sample of " + rows.fraction().getAsDouble() + " of the rows needs withReplacement()");
                }
                yield new Pick(input, rows);
            }
            case Reshape.WithRowIndex(String name, long offset) ->
                Step.Project.keeping(
                        new RowIndex(input, name, offset),
                        Stream.concat(Stream.of(name), input.schema().names().stream())
                                .toList());
            case Reshape.Unpivot unpivot -> unpivot(input, unpivot);
            case Reshape.Pivot pivot -> PivotChecker.check(plan.input(), input, pivot);
        };
    }

    /// Where the keys are all there is to a row, a group-by gives the first ones without holding the input.
    static Step unique(Step input, Reshape.Unique unique) {
        Schema schema = input.schema();
        List<String> keys = unique.subset() == null
                ? schema.names()
                : schema.select(unique.subset().stream().distinct().toList()).names();
        if (keys.isEmpty() && unique.subset() != null) {
            throw new InvalidQueryException("unique needs a column to compare, among " + schema.names());
        }
        List<Output> columns = Output.all(schema);
        boolean groups = unique.keep() == Keep.FIRST
                && !keys.isEmpty()
                && keys.size() == columns.size()
                && columns.stream().allMatch(column -> Keys.isExact(column.term()));
        return groups
                ? new Step.Aggregate(input, columns, List.of(), OptionalInt.empty(), true)
                : new Distinct(input, keys, unique.keep());
    }

    private static Step unpivot(Step input, Reshape.Unpivot unpivot) {
        Schema schema = input.schema();
        List<Output> index = Output.all(schema.select(unpivot.index()));
        Schema on = unpivot.on() == null
                ? Schemas.filter(schema, name -> !unpivot.index().contains(name))
                : schema.select(unpivot.on());
        DataType type = commonType("unpivot", on);
        List<Step> parts = new ArrayList<>();
        for (Output column : Output.all(on)) {
            List<Output> outputs = new ArrayList<>(index);
            outputs.add(
                    new Output(unpivot.variableName(), new Term.Constant(Scalar.of(DataType.STRING, column.name()))));
            outputs.add(new Output(unpivot.valueName(), Casts.explicit(column.term(), type, true)));
            parts.add(new Step.Project(input, outputs));
        }
        return new Step.Concat(parts);
    }

    /// The type in which the values of all these columns meet.
    ///
    /// @throws InvalidQueryException if there is none
    public static DataType commonType(String verb, Schema columns) {
        Map<DataType, Term> samples = new LinkedHashMap<>();
        Output.all(columns).forEach(column -> samples.putIfAbsent(column.term().type(), column.term()));
        if (samples.size() <= 1) {
            return samples.keySet().stream()
                    .findFirst()
                    .orElseThrow(() -> new InvalidQueryException(verb + " needs a column of values"));
        }
        try {
            return Catalog.call("coalesce", samples.values().toArray(Term[]::new))
                    .type();
        } catch (InvalidQueryException e) {
            Schema clashing = columns.select(samples.values().stream()
                    .flatMap(term -> term.columns().stream())
                    .toList());
            throw new InvalidQueryException(
                    verb + " needs one type for the columns " + clashing + "; cast them first", e);
        }
    }
}
