package io.broadhead.gpu.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;

/// The [Residents] that one [Work] reads, and those that it brings.
final class Arrivals {
    private final Residents residents;
    private final Allocations allocations;
    private final IdentityHashMap<Object, Argument> known = new IdentityHashMap<>();
    private final List<Object> onTheWay = new ArrayList<>();
    private boolean anyArrived;

    Arrivals(Residents residents, Allocations allocations) {
        this.residents = residents;
        this.allocations = allocations;
    }

    boolean has(Object source) {
        return known.containsKey(source) || residents.has(source);
    }

    Argument of(Object source, Supplier<? extends Argument> send) {
        Argument value = known.get(source);
        if (value == null) {
            value = residents.lend(source, allocations);
            if (value == null) {
                value = send.get();
                onTheWay.add(source);
            }
            known.put(source, value);
            allocations.requireRoom();
        }
        return value;
    }

    /// Waits as [DeviceQueue#finish] does. Only a copy that is then known to be whole is offered to other works.
    boolean await(DeviceQueue queue) {
        List<Object> sources = List.copyOf(onTheWay);
        onTheWay.clear();
        boolean ran = queue.finish();
        for (Object source : sources) {
            Argument value = requireNonNull(known.get(source));
            residents.add(source, value, allocations.keep(value));
            anyArrived = true;
        }
        return ran;
    }

    /// Makes room for what has arrived, once the work holds none of it.
    void trim() {
        if (anyArrived) {
            residents.trim();
        }
    }
}
