package io.broadhead.expr.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Literal text that every match of a pattern holds, read from the pattern's top level.
///
/// @param prefix what the string starts with
/// @param inner what follows, in order, with anything between
/// @param suffix what it ends with
/// @param whole whether the prefix is all of the string
@SuppressWarnings("ArrayRecordComponent")
public record Outline(byte[] prefix, byte[][] inner, byte[] suffix, boolean whole, Proof proof) {
    /// When a string that holds the outline is sure to match, because the pattern is just its literals joined by `.*`.
    public enum Proof {
        ALWAYS,
        WITHOUT_LINE_FEEDS,
        NEVER
    }

    static Outline of(Node root, boolean bytes) {
        List<Node> parts = flattened(root).collect(Collectors.toCollection(ArrayList::new));
        boolean atStart = !parts.isEmpty() && parts.getFirst() == Node.Boundary.TEXT_START;
        boolean atEnd = !parts.isEmpty() && parts.getLast() == Node.Boundary.TEXT_END;
        parts = parts.subList(atStart ? 1 : 0, parts.size() - (atEnd ? 1 : 0));
        List<byte[]> runs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        Proof proof = Proof.ALWAYS;
        for (int i = 0; i <= parts.size(); i++) {
            int letter = i < parts.size() && parts.get(i) instanceof Node.Letter(CharSet set) ? set.only() : -1;
            if (letter >= 0 && (bytes ? letter <= 0xFF : Character.getType(letter) != Character.SURROGATE)) {
                run.appendCodePoint(letter);
                continue;
            }
            runs.add(run.toString().getBytes(bytes ? StandardCharsets.ISO_8859_1 : UTF_8));
            run.setLength(0);
            if (i < parts.size()) {
                boolean mayBeSkipped = (i == 0 && !atStart) || (i == parts.size() - 1 && !atEnd);
                proof = Collections.max(List.of(proof, proof(parts.get(i), mayBeSkipped)));
            }
        }
        boolean whole = atStart && atEnd && runs.size() == 1;
        byte[] prefix = atStart ? runs.removeFirst() : new byte[0];
        byte[] suffix = atEnd && !whole ? runs.removeLast() : new byte[0];
        runs.removeIf(literal -> literal.length == 0);
        return new Outline(prefix, runs.toArray(byte[][]::new), suffix, whole, proof);
    }

    private static Stream<Node> flattened(Node node) {
        return switch (node) {
            case Node.Sequence(List<Node> parts) -> parts.stream().flatMap(Outline::flattened);
            case Node.Group group -> flattened(group.part());
            default -> Stream.of(node);
        };
    }

    private static Proof proof(Node gap, boolean mayBeSkipped) {
        if (!(gap instanceof Node.Repeat repeat && repeat.least() == 0)) {
            return Proof.NEVER;
        }
        CharSet skipped = repeat.most() == Node.Repeat.UNLIMITED && repeat.part() instanceof Node.Letter(CharSet set)
                ? set
                : CharSet.NONE;
        if (mayBeSkipped || skipped.equals(CharSet.ALL)) {
            return Proof.ALWAYS;
        }
        return skipped.equals(CharSet.LINE_FEED.complement()) ? Proof.WITHOUT_LINE_FEEDS : Proof.NEVER;
    }
}
