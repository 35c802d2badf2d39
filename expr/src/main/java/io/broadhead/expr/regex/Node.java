package io.broadhead.expr.regex;

import java.util.List;

/// A part of a pattern, with its flags already applied.
sealed interface Node {
    /// One character of a set.
    record Letter(CharSet set) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    /// The first of some choices that leads to a match.
    record Either(List<Node> choices) implements Node {}

    record Repeat(Node part, int least, int most, boolean greedy) implements Node {
        static final int UNLIMITED = -1;
    }

    /// A capturing group.
    record Group(Node part, int number) implements Node {}

    /// A test of the characters on both sides of a position.
    enum Boundary implements Node {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD,
        NOT_WORD;

        boolean holds(Side before, Side after) {
            return switch (this) {
                case TEXT_START -> before == Side.EDGE;
                case TEXT_END -> after == Side.EDGE;
                case LINE_START -> before == Side.EDGE || before == Side.LINE_FEED;
                case LINE_END -> after == Side.EDGE || after == Side.LINE_FEED;
                case WORD -> (before == Side.WORD) != (after == Side.WORD);
                case NOT_WORD -> (before == Side.WORD) == (after == Side.WORD);
            };
        }
    }

    /// What a [Boundary] can tell of the character on one side.
    enum Side {
        OTHER,
        WORD,
        LINE_FEED,
        EDGE
    }
}
