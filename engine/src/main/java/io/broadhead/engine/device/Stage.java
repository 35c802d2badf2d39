package io.broadhead.engine.device;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import java.util.List;

/// Steps that are fused into one pass over their input: any conditions, then a projection or an aggregation.
public sealed interface Stage extends Operation {
    /// The columns that the terms may name.
    Schema input();

    @Override
    default List<Schema> inputs() {
        return List.of(input());
    }

    /// A row goes on if all are true. Each raises only on rows that passed the earlier ones.
    List<Term> conditions();

    /// The columns that running the stage gives.
    Schema output();

    /// Computes columns for the rows that pass, in their order.
    record Projection(Schema input, List<Term> conditions, List<Output> outputs) implements Stage {
        @Override
        public Schema output() {
            return Output.schema(outputs);
        }
    }

    /// Aggregates the rows that pass.
    record Grouping(Schema input, List<Term> conditions, AggregatePlan plan) implements Stage {
        @Override
        public Schema output() {
            return plan.step().schema();
        }
    }
}
