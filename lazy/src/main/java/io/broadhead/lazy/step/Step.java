package io.broadhead.lazy.step;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.ScanSource;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One operation of a type-checked plan.
public sealed interface Step {
    /// The hidden column that carries each row's position in the source past steps that move rows.
    String SOURCE_ROW = "\0source row";

    Schema schema();

    /// The step that feeds this one. A scan has none.
    default @Nullable Step input() {
        return null;
    }

    /// Reads columns of a source. The schema may end with [#SOURCE_ROW].
    ///
    /// @param hints conditions that a later filter applies, by which the source may skip rows
    record Scan(ScanSource source, Schema schema, List<Term> hints) implements Step {
        public static Scan of(ScanSource source) {
            return new Scan(source, source.schema(), List.of());
        }
    }

    /// Keeps the rows that pass every condition. A condition raises only on rows that passed the earlier ones.
    record Filter(Step input, List<Term> conditions) implements Step {
        @Override
        public Schema schema() {
            return input.schema();
        }
    }

    record Project(Step input, List<Output> outputs, Schema schema) implements Step {
        public Project(Step input, List<Output> outputs) {
            this(input, outputs, Output.schema(outputs));
        }

        public static Step unlessIdentity(Step input, List<Output> outputs) {
            return outputs.equals(Output.all(input.schema())) ? input : new Project(input, outputs);
        }

        public static Step keeping(Step input, List<String> columns) {
            return unlessIdentity(input, Output.all(input.schema().select(columns)));
        }
    }

    /// One row for each distinct key, or one in all if there are no keys.
    ///
    /// @param dense if present, the one key is an i32 below this count, and each such key gets a row, in order
    /// @param ordered whether groups must come in order of first appearance
    record Aggregate(Step input, List<Output> keys, List<Measure> measures, OptionalInt dense, boolean ordered)
            implements Step {
        @Override
        public Schema schema() {
            return Output.schema(Stream.concat(keys.stream(), measures.stream().map(Measure::output))
                    .toList());
        }
    }

    record Measure(String name, Reduction reduction) {
        private Output output() {
            return new Output(name, new Term.Column(name, reduction.type()));
        }
    }

    /// A stable sort.
    ///
    /// @param top if present, only this many rows are kept
    record Sort(Step input, List<Ordering> keys, OptionalLong top) implements Step {
        @Override
        public Schema schema() {
            return input.schema();
        }
    }

    record Ordering(String column, SortOrder order) {}

    record Limit(Step input, long offset, long count) implements Step {
        @Override
        public Schema schema() {
            return input.schema();
        }

        /// How many input rows matter.
        public long end() {
            return offset + Math.min(count, Long.MAX_VALUE - offset);
        }
    }

    /// Appends a column of the input's own length.
    record Attach(Step input, String name, ColumnLiteral column) implements Step {
        @Override
        public Schema schema() {
            return Schemas.plus(input.schema(), name, column.dtype());
        }
    }

    /// Says that no one looks at the order of its input's rows.
    record Unordered(Step input) implements Step {
        @Override
        public Schema schema() {
            return input.schema();
        }
    }

    /// This step over `change(input)`. A scan stays as it is.
    default Step mapInput(UnaryOperator<Step> change) {
        Step current = input();
        return current == null ? this : withInput(change.apply(current));
    }

    default Step withInput(Step input) {
        return switch (this) {
            case Scan scan -> scan;
            case Filter filter -> new Filter(input, filter.conditions);
            case Project project -> new Project(input, project.outputs, project.schema);
            case Aggregate(var _, var keys, var measures, var dense, boolean ordered) ->
                new Aggregate(input, keys, measures, dense, ordered);
            case Sort sort -> new Sort(input, sort.keys, sort.top);
            case Limit limit -> new Limit(input, limit.offset, limit.count);
            case Attach attach -> new Attach(input, attach.name, attach.column);
            case Unordered _ -> new Unordered(input);
        };
    }

    /// The terms that this step computes on its input's rows.
    default List<Term> terms() {
        return switch (this) {
            case Filter filter -> filter.conditions;
            case Project project -> project.outputs.stream().map(Output::term).toList();
            case Aggregate aggregate ->
                Stream.concat(
                                aggregate.keys.stream().map(Output::term),
                                aggregate.measures.stream().map(measure -> measure.reduction.argument()))
                        .toList();
            case Scan _, Sort _, Limit _, Attach _, Unordered _ -> List.of();
        };
    }

    /// This step with each of its [#terms] changed to another of the same type.
    default Step mapTerms(UnaryOperator<Term> change) {
        return switch (this) {
            case Filter filter ->
                new Filter(filter.input, filter.conditions.stream().map(change).toList());
            case Project(var input, var outputs, var schema) ->
                new Project(
                        input,
                        outputs.stream().map(output -> output.map(change)).toList(),
                        schema);
            case Aggregate(var input, var keys, var measures, var dense, boolean ordered) ->
                new Aggregate(
                        input,
                        keys.stream().map(key -> key.map(change)).toList(),
                        measures.stream()
                                .map(m -> new Measure(
                                        m.name, m.reduction.withArgument(change.apply(m.reduction.argument()))))
                                .toList(),
                        dense,
                        ordered);
            case Scan _, Sort _, Limit _, Attach _, Unordered _ -> this;
        };
    }
}
