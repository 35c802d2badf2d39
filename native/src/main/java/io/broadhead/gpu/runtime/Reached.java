package io.broadhead.gpu.runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/// Finds the buffers that an argument points to.
final class Reached implements Argument.Words {
    private final Set<Allocation> found = new HashSet<>();

    private Reached() {}

    static Set<Allocation> from(Argument argument) {
        Reached reached = new Reached();
        argument.writeTo(reached);
        reached.found.remove(Allocation.NONE);
        return reached.found;
    }

    @Override
    public void word(long value) {}

    @Override
    public void address(Buffer buffer) {
        found.add(buffer.allocation);
    }

    @Override
    public void array(List<? extends Argument> items) {
        Argument.struct(items).writeTo(this);
    }

    @Override
    public void late(Supplier<? extends Argument> argument) {}
}
