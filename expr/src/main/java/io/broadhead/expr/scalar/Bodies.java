package io.broadhead.expr.scalar;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.body.Texts;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Finds and runs the methods of `io.broadhead.expr.body`.
final class Bodies {
    private record Signature(Class<?> owner, String name, List<Lane> lanes) {}

    private static final Map<Signature, Method> FOUND = new ConcurrentHashMap<>();

    private Bodies() {}

    /// The overload that takes exactly these lanes.
    static Method find(Class<?> owner, String name, List<Lane> lanes) {
        return FOUND.computeIfAbsent(new Signature(owner, name, lanes), _ -> {
            try {
                return owner.getMethod(name, lanes.stream().map(Lane::javaType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new LinkageError("no body " + owner.getSimpleName() + "." + name + lanes, e);
            }
        });
    }

    static Object run(Method body, Object[] arguments) {
        try {
            return requireNonNull(body.invoke(null, arguments));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the body " + body + " threw, which no body may", e);
        }
    }

    /// What writers make of their operands, or nothing if `room` is negative.
    static byte[] write(List<Method> writers, long room, List<Object> operands) {
        byte[] out = new byte[(int) room + Texts.SLACK];
        Iterator<Object> next = operands.iterator();
        int at = 0;
        for (Method writer : room < 0 ? List.<Method>of() : writers) {
            Object[] arguments = new Object[writer.getParameterCount()];
            int start = at;
            Arrays.setAll(
                    arguments, i -> i < arguments.length - 2 ? next.next() : i < arguments.length - 1 ? out : start);
            at = (Integer) run(writer, arguments);
        }
        return Arrays.copyOf(out, at);
    }
}
