package io.broadhead.io.json;

import io.broadhead.io.text.TextBlock;
import io.broadhead.io.text.TextInput;

/// What is wrong at an index of a block's text.
final class Flaw extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int index;
    private final boolean ofGuess;

    Flaw(int index, String cause) {
        this(index, cause, false);
    }

    /// @param ofGuess whether the fault may lie with a schema that was inferred from too few rows
    Flaw(int index, String cause, boolean ofGuess) {
        super(cause, null, false, false);
        this.index = index;
        this.ofGuess = ofGuess;
    }

    boolean ofGuess() {
        return ofGuess;
    }

    /// The place and the cause. An array may fill a file with one line, so the byte is named too.
    String describe(TextInput input, TextBlock<?> block) {
        long offset = block.offsetOf(index);
        return input.name() + " at line " + input.lineAt(offset) + ", byte " + offset + ": " + getMessage();
    }
}
