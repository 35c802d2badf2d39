package io.broadhead.lazy.step;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.ScanSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// One operation of a type-checked plan.
public sealed interface Step permits Step.Scan, Step.Unary, Step.Concat, Step.Beside, JoinStep, AsOfStep {
    /// The hidden column that carries each row's position in the source past steps that move rows.
    String SOURCE_ROW = "\0source row";

    Schema schema();

    /// The steps that feed this one.
    List<Step> inputs();

    Step withInputs(List<Step> inputs);

    default Step mapInputs(UnaryOperator<Step> change) {
        List<Step> changed = new ArrayList<>();
        for (Step input : inputs()) {
            changed.add(change.apply(input));
        }
        return withInputs(changed);
    }

    /// The terms that this step computes on its inputs' rows.
    default List<Term> terms() {
        return List.of();
    }

    /// This step with each of its [#terms] changed to another of the same type.
    default Step mapTerms(UnaryOperator<Term> change) {
        return this;
    }

    /// Whether this step, or any below it, passes a test.
    default boolean contains(Predicate<Step> test) {
        Deque<Step> pending = new ArrayDeque<>(List.of(this));
        while (!pending.isEmpty() && !test.test(pending.element())) {
            pending.addAll(pending.remove().inputs());
        }
        return !pending.isEmpty();
    }

    /// A step with one input.
    sealed interface Unary extends Step
            permits Filter, Project, Aggregate, Sort, Limit, Attach, Unordered, Shared, TableStep {
        Step input();

        Step withInput(Step input);

        @Override
        default Schema schema() {
            return input().schema();
        }

        @Override
        default List<Step> inputs() {
            return List.of(input());
        }

        @Override
        default Step withInputs(List<Step> inputs) {
            return withInput(inputs.getFirst());
        }
    }

    /// Reads columns of a source. The schema may end with [#SOURCE_ROW].
    ///
    /// @param hints conditions that a later filter applies, by which the source may skip rows
    record Scan(ScanSource source, Schema schema, List<Term> hints) implements Step {
        public static Scan of(ScanSource source) {
            return new Scan(source, source.schema(), List.of());
        }

        /// The columns that its source must give, which are all but the rows' numbers.
        public Schema sourceColumns() {
            return Schemas.filter(schema, name -> !name.equals(SOURCE_ROW));
        }

        @Override
        public List<Step> inputs() {
            return List.of();
        }

        @Override
        public Step withInputs(List<Step> inputs) {
            return this;
        }
    }

    /// Keeps the rows that pass every condition. A condition raises only on rows that passed the earlier ones.
    record Filter(Step input, List<Term> conditions) implements Unary {
        public static Step unlessEmpty(Step input, List<Term> conditions) {
            return conditions.isEmpty() ? input : new Filter(input, conditions);
        }

        @Override
        public Step withInput(Step input) {
            return new Filter(input, conditions);
        }

        @Override
        public List<Term> terms() {
            return conditions;
        }

        @Override
        public Step mapTerms(UnaryOperator<Term> change) {
            return new Filter(input, conditions.stream().map(change).toList());
        }
    }

    record Project(Step input, List<Output> outputs, Schema schema) implements Unary {
        public Project(Step input, List<Output> outputs) {
            this(input, outputs, Output.schema(outputs));
        }

        public static Step unlessIdentity(Step input, List<Output> outputs) {
            return outputs.equals(Output.all(input.schema())) ? input : new Project(input, outputs);
        }

        public static Step keeping(Step input, List<String> columns) {
            return unlessIdentity(input, Output.all(input.schema().select(columns)));
        }

        @Override
        public Step withInput(Step input) {
            return new Project(input, outputs, schema);
        }

        @Override
        public List<Term> terms() {
            return outputs.stream().map(Output::term).toList();
        }

        @Override
        public Step mapTerms(UnaryOperator<Term> change) {
            return new Project(
                    input, outputs.stream().map(output -> output.map(change)).toList(), schema);
        }
    }

    /// One row for each distinct key, or one in all if there are no keys.
    ///
    /// @param dense if present, the one key is an i32 below this count, and each such key gets a row, in order
    /// @param ordered whether groups must come in order of first appearance
    record Aggregate(Step input, List<Output> keys, List<Measure> measures, OptionalInt dense, boolean ordered)
            implements Unary {
        @Override
        public Schema schema() {
            return Output.schema(Stream.concat(keys.stream(), measures.stream().map(Measure::output))
                    .toList());
        }

        @Override
        public Step withInput(Step input) {
            return new Aggregate(input, keys, measures, dense, ordered);
        }

        @Override
        public List<Term> terms() {
            return Stream.concat(
                            keys.stream().map(Output::term),
                            measures.stream().flatMap(measure -> measure.reduction.terms().stream()))
                    .toList();
        }

        @Override
        public Step mapTerms(UnaryOperator<Term> change) {
            return new Aggregate(
                    input,
                    keys.stream().map(key -> key.map(change)).toList(),
                    measures.stream()
                            .map(m -> new Measure(m.name, m.reduction.mapTerms(change)))
                            .toList(),
                    dense,
                    ordered);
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
    record Sort(Step input, List<Ordering> keys, OptionalLong top) implements Unary {
        @Override
        public Step withInput(Step input) {
            return new Sort(input, keys, top);
        }
    }

    record Ordering(String column, SortOrder order) {}

    record Limit(Step input, long offset, long count) implements Unary {
        @Override
        public Step withInput(Step input) {
            return new Limit(input, offset, count);
        }

        /// How many input rows matter.
        public long end() {
            return offset + Math.min(count, Long.MAX_VALUE - offset);
        }
    }

    /// Appends a column of the input's own length.
    record Attach(Step input, String name, ColumnLiteral column) implements Unary {
        @Override
        public Schema schema() {
            return Schemas.plus(input.schema(), name, column.dtype());
        }

        @Override
        public Step withInput(Step input) {
            return new Attach(input, name, column);
        }
    }

    /// Says that no one looks at the order of its input's rows.
    record Unordered(Step input) implements Unary {
        @Override
        public Step withInput(Step input) {
            return new Unordered(input);
        }
    }

    /// Rows that are computed once for all the places where this number appears.
    record Shared(Step input, int number) implements Unary {
        @Override
        public Step withInput(Step input) {
            return new Shared(input, number);
        }
    }

    /// The rows of each input in turn. All have one schema.
    record Concat(List<Step> inputs) implements Step {
        @Override
        public Schema schema() {
            return inputs.getFirst().schema();
        }

        @Override
        public Step withInputs(List<Step> inputs) {
            return new Concat(inputs);
        }
    }

    /// The columns of each input in turn. Nulls fill up the shorter ones.
    record Beside(List<Step> inputs) implements Step {
        @Override
        public Schema schema() {
            return Schemas.beside(inputs.stream().map(Step::schema).toList());
        }

        @Override
        public Step withInputs(List<Step> inputs) {
            return new Beside(inputs);
        }
    }
}
