package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/// Calls between the parts of a pipeline, made so that the JIT cannot inline them.
///
/// It would otherwise compile a whole pipeline as one method, throw that away when a query of another shape
/// arrives, and compile it again while that query's kernels wait in the queue.
final class Calls {
    // The JIT sees through a method handle only if it is a constant, which an element of an array is not.
    private static final MethodHandle[] HANDLES = {
        find(Sink.Worker.class, "accept", MethodType.methodType(boolean.class, Batch.class)),
        find(Batch.Loader.class, "load", MethodType.methodType(Vec.class, int.class, int[].class, int.class))
    };

    private Calls() {}

    private static MethodHandle find(Class<?> owner, String name, MethodType type) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no method " + name, e);
        }
    }

    static boolean accept(Sink.Worker worker, Batch batch) {
        try {
            return (boolean) HANDLES[0].invokeExact(worker, batch);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("an operator threw a checked exception", impossible);
        }
    }

    static Vec load(Batch.Loader loader, int column, int @Nullable [] rows, int count) {
        try {
            return (Vec) HANDLES[1].invokeExact(loader, column, rows, count);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("a reader threw a checked exception", impossible);
        }
    }
}
