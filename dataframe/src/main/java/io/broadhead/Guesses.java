package io.broadhead;

import io.broadhead.expr.Schema;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.SourceNames;
import io.broadhead.lazy.plan.TypeChecker;
import io.broadhead.lazy.step.Step;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/// The sources of a plan whose schemas are provisional, each with a way to its present form.
final class Guesses {
    static final Guesses NONE = new Guesses(new IdentityHashMap<>(), new IdentityHashMap<>());

    private final IdentityHashMap<Step, Supplier<Step>> present;

    /// The nodes that were made from their input's schema, each with how.
    private final IdentityHashMap<Plan, BiFunction<Plan, Schema, Plan>> makers;

    private Guesses(
            IdentityHashMap<Step, Supplier<Step>> present,
            IdentityHashMap<Plan, BiFunction<Plan, Schema, Plan>> makers) {
        this.makers = makers;
        this.present = present;
    }

    static Guesses of(Step source, Supplier<Step> present) {
        IdentityHashMap<Step, Supplier<Step>> one = new IdentityHashMap<>();
        one.put(source, present);
        return new Guesses(one, NONE.makers);
    }

    boolean isEmpty() {
        return present.isEmpty();
    }

    Guesses and(Guesses others) {
        if (isEmpty() || others.isEmpty()) {
            return isEmpty() ? others : this;
        }
        IdentityHashMap<Step, Supplier<Step>> both = new IdentityHashMap<>(present);
        both.putAll(others.present);
        IdentityHashMap<Plan, BiFunction<Plan, Schema, Plan>> allMakers = new IdentityHashMap<>(makers);
        allMakers.putAll(others.makers);
        return new Guesses(both, allMakers);
    }

    /// These guesses, and how to make a node again from its one input and that input's schema.
    Guesses remaking(Plan node, BiFunction<Plan, Schema, Plan> maker) {
        IdentityHashMap<Plan, BiFunction<Plan, Schema, Plan>> more = new IdentityHashMap<>(makers);
        more.put(node, maker);
        return new Guesses(present, more);
    }

    /// These guesses for a copy of a plan, whose nodes are made as those that they copy.
    Guesses copied(Plan plan, Plan copy) {
        Guesses guesses =
                makers.get(plan) instanceof BiFunction<Plan, Schema, Plan> maker ? remaking(copy, maker) : this;
        for (int i = 0; !makers.isEmpty() && i < plan.inputs().size(); i++) {
            guesses = guesses.copied(plan.inputs().get(i), copy.inputs().get(i));
        }
        return guesses;
    }

    /// A plan's steps for the schemas that its sources have now.
    Step check(Plan plan) {
        return TypeChecker.check(isEmpty() ? plan : remade(plan, now()));
    }

    private Plan remade(Plan plan, Map<Step, Step> sources) {
        if (plan instanceof Plan.Scan) {
            return SourceNames.replace(plan, sources);
        }
        List<Plan> inputs =
                plan.inputs().stream().map(input -> remade(input, sources)).toList();
        return makers.get(plan) instanceof BiFunction<Plan, Schema, Plan> maker
                ? maker.apply(
                        inputs.getFirst(), TypeChecker.check(inputs.getFirst()).schema())
                : plan.withInputs(inputs);
    }

    /// As [#check], which is spared if no source has changed since the plan was written.
    Step revise(Plan plan, Step checked) {
        return isEmpty()
                        || now().entrySet().stream()
                                .allMatch(source -> source.getKey().equals(source.getValue()))
                ? checked
                : check(plan);
    }

    private Map<Step, Step> now() {
        IdentityHashMap<Step, Step> now = new IdentityHashMap<>();
        present.forEach((source, supplier) -> now.put(source, supplier.get()));
        return now;
    }
}
