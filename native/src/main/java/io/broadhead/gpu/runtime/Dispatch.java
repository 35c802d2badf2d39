package io.broadhead.gpu.runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// A kernel whose arguments are encoded.
///
/// @param struct where the arguments lie
/// @param used every buffer that they point to, and their own
record Dispatch(Program program, long kernel, Buffer struct, int words, Set<Allocation> used) {
    static Dispatch of(Program program, String kernel, List<Argument> arguments, WordPages pages) {
        long handle = program.kernel(kernel);
        Set<Allocation> used = new HashSet<>();
        long[] words = encode(arguments, pages, used);
        Buffer struct = pages.add(words);
        used.add(struct.allocation);
        used.remove(Allocation.NONE);
        return new Dispatch(program, handle, struct, words.length, used);
    }

    private static long[] encode(List<? extends Argument> arguments, WordPages pages, Set<Allocation> used) {
        LongStream.Builder encoded = LongStream.builder();
        Argument.struct(arguments).writeTo(new Argument.Words() {
            @Override
            public void word(long value) {
                encoded.add(value);
            }

            @Override
            public void address(Buffer buffer) {
                used.add(buffer.allocation);
                encoded.add(buffer.allocation.address + buffer.offset);
            }

            @Override
            public void array(List<? extends Argument> items) {
                address(items.isEmpty() ? Buffer.NONE : pages.add(encode(items, pages, used)));
            }

            @Override
            public void late(Supplier<? extends Argument> argument) {
                argument.get().writeTo(this);
            }
        });
        return encoded.build().toArray();
    }
}
