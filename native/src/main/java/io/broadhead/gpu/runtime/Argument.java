package io.broadhead.gpu.runtime;

import java.util.List;
import java.util.function.Supplier;

/// A member of a kernel's struct of arguments.
@FunctionalInterface
public interface Argument {
    /// Writes a word for each of the struct's words, in their order.
    void writeTo(Words words);

    /// What arguments are written to.
    interface Words {
        void word(long value);

        /// A pointer to the buffer's first byte.
        void address(Buffer buffer);

        /// A pointer to an array of structs.
        void array(List<? extends Argument> items);

        /// An argument whose buffers last as long as the [Work], and are made only if a kernel needs them.
        void late(Supplier<? extends Argument> argument);
    }

    /// A `ulong` or a `long`.
    static Argument word(long value) {
        return words -> words.word(value);
    }

    /// An `f64`, or a word with its bits.
    static Argument real(double value) {
        return word(Double.doubleToRawLongBits(value));
    }

    static Argument flag(boolean value) {
        return word(value ? 1 : 0);
    }

    /// A pointer to an array of the items.
    static Argument array(List<? extends Argument> items) {
        return words -> words.array(items);
    }

    /// A struct of the members.
    static Argument struct(List<? extends Argument> members) {
        return words -> members.forEach(member -> member.writeTo(words));
    }
}
