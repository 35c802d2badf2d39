package io.broadhead.gpu.codegen;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// Questions about the operations that make a value.
final class Ops {
    private Ops() {}

    /// All that its words, its validity and its failure take.
    static Set<Op> behind(Value value) {
        List<Op> roots = new ArrayList<>(value.words());
        roots.addAll(List.of(value.valid(), value.failed()));
        return reached(roots, _ -> true);
    }

    /// The arrays among which a string's is chosen.
    static Set<Op> arraysOf(Value text) {
        return reached(List.of(text.word()), op -> op.lane() == Lane.BYTES);
    }

    static boolean write(Set<Op> ops) {
        return ops.stream().anyMatch(op -> op.kind() instanceof Op.Write);
    }

    private static Set<Op> reached(List<Op> roots, Predicate<Op> followed) {
        Set<Op> reached = new HashSet<>();
        for (Deque<Op> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
            Op op = pending.pop();
            if (followed.test(op) && reached.add(op)) {
                pending.addAll(op.operands());
            }
        }
        return reached;
    }
}
