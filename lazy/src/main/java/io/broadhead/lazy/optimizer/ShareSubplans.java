package io.broadhead.lazy.optimizer;

import static java.util.Objects.requireNonNull;

import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// Marks each costly part that a plan has more than once, so that it is computed once.
final class ShareSubplans {
    /// A step apart from its inputs, and the numbers of those. Comparing these takes no recursion.
    private record Shape(Step alone, List<Integer> inputs) {}

    private final Map<Shape, Integer> shapes = new HashMap<>();
    private final IdentityHashMap<Step, Integer> shapeOf = new IdentityHashMap<>();

    /// How many distinct places read each shape.
    private final Map<Integer, Integer> readers = new HashMap<>();

    private final Map<Integer, Step> shared = new HashMap<>();

    private ShareSubplans() {}

    static Step apply(Step plan) {
        ShareSubplans pass = new ShareSubplans();
        var _ = pass.number(plan);
        return pass.share(plan, false);
    }

    private int number(Step step) {
        List<Integer> inputs = new ArrayList<>();
        for (Step input : step.inputs()) {
            inputs.add(number(input));
        }
        Shape shape = new Shape(step.mapInputs(_ -> new Step.Concat(List.of())), inputs);
        if (shapes.putIfAbsent(shape, shapes.size()) == null) {
            inputs.forEach(input -> readers.merge(input, 1, Integer::sum));
        }
        int number = requireNonNull(shapes.get(shape));
        shapeOf.put(step, number);
        return number;
    }

    /// @param repeats whether the step is computed for several readers, since none above it was worth sharing
    private Step share(Step step, boolean repeats) {
        int shape = requireNonNull(shapeOf.get(step));
        boolean again = repeats || readers.getOrDefault(shape, 0) > 1;
        if (!again || !step.contains(ShareSubplans::isCostly)) {
            return step.mapInputs(input -> share(input, false));
        }
        // What is shared is held in memory, which a projection would only add to.
        if (step instanceof Step.Project) {
            return step.mapInputs(input -> share(input, true));
        }
        if (!shared.containsKey(shape)) {
            Step part = step.mapInputs(input -> share(input, false));
            shared.put(shape, new Step.Shared(part, shared.size() + 1));
        }
        return requireNonNull(shared.get(shape));
    }

    /// Reading a source again costs less than holding its rows.
    private static boolean isCostly(Step step) {
        return step instanceof JoinStep
                || step instanceof AsOfStep
                || step instanceof Step.Aggregate
                || step instanceof Step.Sort
                || step instanceof TableStep;
    }
}
