package io.broadhead.gpu.codegen;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Chooses the translated bodies that a program calls rather than copies.
///
/// A compiler copies a body into each of its callers, and its time grows faster than the code that this makes. A body
/// that is small, or that the program uses little, is still copied, so that the usual kernel pays for no call.
final class Inlining {
    /// The fewest operations that are worth a call.
    private static final int WORTH_A_CALL = 30;

    /// What the copies of one body after its first may add to a program.
    private static final int MOST_REPEATED = 200;

    /// @param operations its own, without those of the bodies that it calls
    /// @param calls a name for each place where it calls a body
    record Body(String name, long operations, List<String> calls) {}

    private Inlining() {}

    /// @param bodies callees first
    /// @param calls those of the rest of the program
    static Set<String> outOfLine(List<Body> bodies, List<String> calls) {
        Map<String, Long> sizes = new HashMap<>();
        for (Body body : bodies) {
            sizes.put(body.name, body.operations);
            body.calls.forEach(callee -> sizes.merge(body.name, sizes.getOrDefault(callee, 0L), Long::sum));
        }
        Map<String, Long> uses = new HashMap<>();
        calls.forEach(callee -> uses.merge(callee, 1L, Long::sum));
        Set<String> chosen = new HashSet<>();
        for (Body body : bodies.reversed()) {
            long size = sizes.getOrDefault(body.name, 0L);
            long used = uses.getOrDefault(body.name, 0L);
            if (size >= WORTH_A_CALL && (used - 1) * size > MOST_REPEATED) {
                chosen.add(body.name);
            }
            long copies = chosen.contains(body.name) ? 1 : used;
            body.calls.forEach(callee -> uses.merge(callee, copies, Long::sum));
        }
        return chosen;
    }
}
