package io.broadhead.engine.kernel;

import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.List;

/// The loops that were used most recently. A class that drops out is unloaded once no query holds it.
final class LoopCache {
    private static final int CAPACITY = 1024;
    private static final LinkedHashMap<List<Instruction>, Loop> LOOPS = new LinkedHashMap<>(16, 0.75f, true);

    private LoopCache() {}

    static synchronized Loop get(List<Instruction> body) {
        Loop loop = LOOPS.computeIfAbsent(body, LoopCache::define);
        if (LOOPS.size() > CAPACITY) {
            var _ = LOOPS.pollFirstEntry();
        }
        return loop;
    }

    private static Loop define(List<Instruction> body) {
        try {
            return (Loop) MethodHandles.lookup()
                    .defineHiddenClass(LoopWriter.write(body), true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated loop did not load: " + body, e);
        }
    }
}
