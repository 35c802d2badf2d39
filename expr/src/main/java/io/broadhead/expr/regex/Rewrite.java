package io.broadhead.expr.regex;

import io.broadhead.expr.GroupSyntax;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.grammar.Quoting;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Replaces a pattern's matches by a template that may name their groups.
public final class Rewrite {
    private static final Pattern BACKSLASHES = Pattern.compile("\\\\(?:(?<self>\\\\)|(?<group>\\d)|)");
    private static final Pattern DOLLARS = Pattern.compile("\\$(?:(?<self>\\$)|(?<group>\\w+|\\{[^}]*}))");

    private final Regex regex;

    /// The plain text before each group, and after the last.
    private final byte[][] literals;

    private final int[] groups;
    private final long literalBytes;

    /// @param charset in which the template's characters are written
    /// @throws InvalidQueryException if the template names a group that the pattern lacks
    public Rewrite(Regex regex, String template, GroupSyntax syntax, Charset charset) {
        this.regex = regex;
        List<byte[]> plain = new ArrayList<>();
        IntStream.Builder numbers = IntStream.builder();
        StringBuilder run = new StringBuilder();
        Matcher reference = (syntax == GroupSyntax.DOLLAR ? DOLLARS : BACKSLASHES).matcher(template);
        while (reference.find()) {
            boolean isSelf = reference.group("self") != null;
            reference.appendReplacement(run, isSelf ? "${self}" : "");
            if (!isSelf) {
                numbers.add(number(reference, template));
                plain.add(run.toString().getBytes(charset));
                run.setLength(0);
            }
        }
        plain.add(reference.appendTail(run).toString().getBytes(charset));
        this.literals = plain.toArray(byte[][]::new);
        this.groups = numbers.build().toArray();
        this.literalBytes = plain.stream().mapToLong(literal -> literal.length).sum();
    }

    private int number(Matcher reference, String template) {
        String name = Objects.requireNonNullElse(reference.group("group"), "").replaceAll("[{}]", "");
        int named = name.isEmpty() ? -1 : regex.groups().indexOf(name);
        int number = name.matches("\\d{1,9}") ? Integer.parseInt(name) : named < 0 ? -1 : named + 1;
        if (number < 0 || number > regex.groups().size()) {
            throw new InvalidQueryException("the replacement " + Quoting.quote(template) + " has " + reference.group()
                    + ", which is no group of the pattern; double the "
                    + reference.group().charAt(0) + " to mean it literally");
        }
        return number;
    }

    /// At least as many bytes as [#write] writes. Matches do not overlap, so no group adds more than the string's
    /// length.
    public long room(byte[] text, int offset, int length) {
        long loose = (1L + groups.length) * length + (length + 1L) * literalBytes;
        if (loose <= Texts.LOOSE_ROOM) {
            return loose;
        }
        long room = length;
        for (Searcher match = regex.search(text, offset, length); match.find(); ) {
            room += literalBytes + (long) groups.length * (match.end(0) - match.start(0));
        }
        return room;
    }

    /// Writes a string with its first `most` matches replaced, or all if that is negative.
    public int write(byte[] text, int offset, int length, long most, byte[] out, int at) {
        Searcher match = regex.search(text, offset, length);
        int done = offset;
        for (long left = most; left != 0 && match.find(); left--) {
            at = Texts.copy(text, done, match.start(0) - done, out, at);
            for (int i = 0; i < literals.length; i++) {
                for (byte unit : literals[i]) {
                    out[at++] = unit;
                }
                if (i < groups.length && match.start(groups[i]) >= 0) {
                    at = Texts.copy(
                            text, match.start(groups[i]), match.end(groups[i]) - match.start(groups[i]), out, at);
                }
            }
            done = match.end(0);
        }
        return Texts.copy(text, done, offset + length - done, out, at);
    }
}
