package io.broadhead.property.generate;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import java.util.stream.Stream;

/// One node of a plan, with its expressions laid open so that they can be made simpler.
record Verb(List<Expr> keys, List<Expr> outputs, Builder builder) {
    interface Builder {
        Plan build(Plan input, List<Expr> keys, List<Plan.Named> outputs);
    }

    static Verb select(List<Expr> outputs) {
        return new Verb(List.of(), outputs, (input, _, exprs) -> new Plan.Select(input, exprs));
    }

    static Verb filter(Expr condition) {
        return new Verb(List.of(condition), List.of(), (input, keys, _) -> new Plan.Filter(input, keys.getFirst()));
    }

    Plan over(Plan input) {
        return builder.build(input, keys, Plan.Named.of(outputs));
    }

    Stream<Verb> simpler() {
        return Stream.concat(
                simpler(outputs).map(fewer -> new Verb(keys, fewer, builder)),
                simpler(keys).map(fewer -> new Verb(fewer, outputs, builder)));
    }

    private static Stream<List<Expr>> simpler(List<Expr> exprs) {
        return Stream.concat(Lists.shorter(exprs, 1), Lists.varied(exprs, Verb::simpler));
    }

    /// Each argument in place of its call. A name stays, and so does the argument of a sum, which is exact by design.
    private static Stream<Expr> simpler(Expr expr) {
        if (!(expr instanceof Compound call) || Verbs.addsUp(call)) {
            return Stream.empty();
        }
        return Stream.concat(
                call.head() instanceof Compound.Alias ? Stream.empty() : call.arguments().stream(),
                Lists.varied(call.arguments(), Verb::simpler).map(arguments -> new Compound(call.head(), arguments)));
    }
}
