package io.broadhead.engine.kernel;

import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.List;

/// The loops that were used most recently. A class that drops out is unloaded once no query holds it.
final class LoopCache {
    private static final int CAPACITY = 1024;

    private record Key(List<Instruction> body, boolean resumes) {}

    private static final LinkedHashMap<Key, Loop> LOOPS = new LinkedHashMap<>(16, 0.75f, true);

    private LoopCache() {}

    /// A loop that never `resumes` a batch starts at row 0, from which the JIT makes addresses with fewer instructions.
    static synchronized Loop get(List<Instruction> body, boolean resumes) {
        Loop loop = LOOPS.computeIfAbsent(new Key(body, resumes), LoopCache::define);
        if (LOOPS.size() > CAPACITY) {
            var _ = LOOPS.pollFirstEntry();
        }
        return loop;
    }

    private static Loop define(Key key) {
        try {
            return (Loop) MethodHandles.lookup()
                    .defineHiddenClass(LoopWriter.write(key.body, key.resumes), true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated loop did not load: " + key.body, e);
        }
    }
}
