package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A [Program] with one worker's arrays.
final class BoundProgram {
    /// The JIT sees through a method handle only if it is a constant, which an element of an array is not.
    private static final MethodHandle[] RUN = {findRun()};

    private final Program program;
    private final Function<Binding.Input, Object> inputs;
    private final Object[][] arguments;
    private final @Nullable Object[] spills;
    private final TextBuffer[] scratches;

    /// `inputs` gives the arrays of the rows in hand.
    BoundProgram(Program program, Function<Binding.Input, Object> inputs, MemoryBudget memory) {
        this.program = program;
        this.inputs = inputs;
        this.arguments = program.parts().stream()
                .map(part -> new Object[part.arguments().size()])
                .toArray(Object[][]::new);
        this.spills = new Object[program.spills()];
        this.scratches = new TextBuffer[program.scratches()];
        Arrays.setAll(scratches, _ -> new TextBuffer(memory));
        memory.reserve((long) Long.BYTES * Batch.MAX_ROWS * spills.length);
    }

    /// Runs on the rows from `from` up to `to`, and gives the row at which it exited, or else `to`.
    int run(int from, int to, Object[] targets) {
        int end = to;
        for (TextBuffer scratch : scratches) {
            scratch.clear();
        }
        for (int p = 0; p < arguments.length; p++) {
            Program.Part part = program.parts().get(p);
            for (int slot = 0; slot < arguments[p].length; slot++) {
                arguments[p][slot] = resolve(part.arguments().get(slot), targets);
            }
            end = call(part.loop(), arguments[p], from, end);
        }
        for (Program.Tail tail : program.tails()) {
            tail.effect().fold(resolve(tail.values(), targets), from, end, targets);
        }
        return end;
    }

    private static MethodHandle findRun() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Loop.class, "run", MethodType.methodType(int.class, Object[].class, int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a loop has no method run", e);
        }
    }

    /// Keeps a loop from being inlined here, as it would be in a program that has run only one or two. It would then
    /// be compiled twice, and the second time with its values on the stack.
    private static int call(Loop loop, Object[] arguments, int from, int to) {
        try {
            return (int) RUN[0].invokeExact(loop, arguments, from, to);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("a loop threw a checked exception", impossible);
        }
    }

    private Object resolve(Binding binding, Object[] targets) {
        return switch (binding) {
            case Binding.Fixed(Object value) -> value;
            case Binding.Target(int index) -> targets[index];
            case Binding.Scratch(int index) -> scratches[index];
            case Binding.Input input -> inputs.apply(input);
            case Binding.Spill(int index, Cell cell) -> {
                Object spill = spills[index];
                if (spill == null) {
                    spill = Array.newInstance(cell.arrayType().componentType(), Batch.MAX_ROWS);
                    spills[index] = spill;
                }
                yield spill;
            }
        };
    }
}
