package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.TimeScans;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.TimeFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/// Lowers the reading of a [TimeFormat]'s first parts a word at a time, as far as each has a usual width.
///
/// Only a narrow [Graph] does so. Other text, as with one digit for an hour, is left to the wide one.
final class RigidStart {
    /// The longest start that is read this way, which bounds the operations.
    private static final int MOST_BYTES = 64;

    /// Where a field's digits lie in the word in hand.
    private record Digits(int part, int index, int count) {}

    private final Site site;
    private final SequencedMap<Integer, Op> fields = new LinkedHashMap<>();
    private final List<Digits> pending = new ArrayList<>();
    private int parts;
    private int length;

    /// The word in hand, as [TimeScans#digits] takes it.
    private int count;

    private long pattern;
    private long mask;

    RigidStart(Site site, List<TimeFormat.Part> format) {
        this.site = site;
        int end = site.graph().isWide() ? 0 : rigidParts(format);
        for (; parts < end; parts++) {
            switch (format.get(parts)) {
                case TimeFormat.Literal(String text) -> {
                    for (byte letter : text.getBytes(UTF_8)) {
                        makeRoom(1);
                        add(letter, 0);
                    }
                }
                case TimeFormat.Part field -> {
                    int width = width(field);
                    makeRoom(width);
                    pending.add(new Digits(parts, count, width));
                    IntStream.range(0, width).forEach(_ -> add('0', 0xFF));
                }
            }
        }
        makeRoom(Long.BYTES);
    }

    /// They end with a field, since white space in a literal takes all that follows it.
    private static int rigidParts(List<TimeFormat.Part> format) {
        int end = 0;
        for (int i = 0, bytes = 0; i < format.size() && width(format.get(i)) > 0; i++) {
            bytes += width(format.get(i));
            end = format.get(i) instanceof TimeFormat.Field && bytes <= MOST_BYTES ? i + 1 : end;
        }
        return end;
    }

    /// The bytes that a part usually takes, or 0 if they vary.
    private static int width(TimeFormat.Part part) {
        return switch (part) {
            case TimeFormat.Literal(String text) -> text.getBytes(UTF_8).length;
            case TimeFormat.Field field
            when field.letter() != 's'
                    && FormatFields.padding(field) == '0'
                    && FormatFields.names(field.letter()).isEmpty() -> FormatFields.width(field.letter());
            default -> 0;
        };
    }

    private void add(int letter, long bits) {
        pattern |= (letter & 0xFFL) << (Byte.SIZE * count);
        mask |= bits << (Byte.SIZE * count++);
    }

    /// Reads the word in hand if it cannot take this many more bytes.
    private void makeRoom(int bytes) {
        if (count + bytes <= Long.BYTES) {
            return;
        }
        Graph graph = site.graph();
        Op word = site.call(TimeScans.class, "digits", site.value(0), length, count, graph.parameter(pattern), mask);
        graph.widenIf(graph.and(site.value(0).valid(), site.call(Integers.class, "less", word, 0L)));
        for (Digits digits : pending) {
            fields.put(digits.part(), site.call(TimeScans.class, "numberAt", word, digits.index(), digits.count()));
        }
        pending.clear();
        length += count;
        count = 0;
        pattern = 0;
        mask = 0;
    }

    /// The value of each field that was read, by its index among the parts.
    SequencedMap<Integer, Op> fields() {
        return fields;
    }

    /// How many parts were read.
    int parts() {
        return parts;
    }

    /// The bytes that they take.
    int length() {
        return length;
    }
}
