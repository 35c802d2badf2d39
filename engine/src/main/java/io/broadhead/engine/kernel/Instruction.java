package io.broadhead.engine.kernel;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import java.lang.reflect.Method;
import java.util.List;

/// One step of a generated loop's body. An operand is the index of an earlier instruction, and a slot is an index into
/// the loop's arguments.
///
/// A list of these is the key of a compiled loop. It holds no name and no value from the query.
sealed interface Instruction {
    record Literal(Lane lane, long bits) implements Instruction {}

    /// A boxed primitive or a `byte[]` that is the same for every row.
    record Parameter(Lane lane, int slot) implements Instruction {}

    record Load(Lane lane, Cell cell, int slot) implements Instruction {}

    record Call(Method body, List<Integer> operands) implements Instruction {}

    record Logic(Op.Logic operator, List<Integer> operands) implements Instruction {}

    record Store(Cell cell, int slot, int operand) implements Instruction {}

    /// Runs writers into the [TextBuffer] in a slot, as [Op.Write] describes.
    record Write(List<Method> writers, int slot, List<Integer> operands) implements Instruction {}

    /// The array of the [TextBuffer] in a slot.
    record Written(int slot) implements Instruction {}

    /// Stores a string in the [TextBuffer] in a slot.
    record StoreText(int slot, List<Integer> operands) implements Instruction {}

    /// Calls `step(state, group * stride + offset, operand)`, with the `long[]` in a slot as the state.
    record Update(Method step, int slot, int group, int stride, int offset, int operand) implements Instruction {}

    /// Ends the loop at a row where the operand is true.
    record Exit(int operand) implements Instruction {}
}
