package io.broadhead;

import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.SourceNames;
import io.broadhead.lazy.plan.TypeChecker;
import io.broadhead.lazy.step.Step;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;

/// The sources of a plan whose schemas are provisional, each with a way to its present form.
final class Guesses {
    static final Guesses NONE = new Guesses(new IdentityHashMap<>());

    private final IdentityHashMap<Step, Supplier<Step>> present;

    private Guesses(IdentityHashMap<Step, Supplier<Step>> present) {
        this.present = present;
    }

    static Guesses of(Step source, Supplier<Step> present) {
        IdentityHashMap<Step, Supplier<Step>> one = new IdentityHashMap<>();
        one.put(source, present);
        return new Guesses(one);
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
        return new Guesses(both);
    }

    /// A plan's steps for the schemas that its sources have now.
    Step check(Plan plan) {
        return TypeChecker.check(isEmpty() ? plan : SourceNames.replace(plan, now()));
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
