package io.broadhead;

import io.broadhead.engine.column.Column;
import io.broadhead.expr.ByteString;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The text of names, types and values on a terminal.
final class Cells {
    static final String CUT = "…";

    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final Pattern DOUBLE_WIDTH = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFE30-\\uFE6F\\uFF00-\\uFF60\\uFFE0-\\uFFE6\\x{20000}-\\x{3FFFD}\\p{IsEmoji_Presentation}\\uFE0F]");

    private static final int MOST_PARTS = 4;

    private Cells() {}

    /// A value. Strings are quoted, so that `"null"` and `""` can be told from null.
    static String value(Column column, long row, int width) {
        try {
            return value(Scalar.of(column.type(), column.get(row)), width);
        } catch (ComputeException | DateTimeException noJavaValue) {
            return column.type().decoded() instanceof DataType.MapOf ? "(no Java map)" : "(out of range)";
        }
    }

    private static String value(Scalar value, int width) {
        DataType type = value.dtype().decoded();
        return switch (value.value()) {
            case null -> "null";
            case String text -> Quoting.quote(shorten(text, width));
            case Instant instant
            when type instanceof DataType.Timestamp(var _, String zone) ->
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atZone(ZoneId.of(zone)));
            case ByteString bytes -> shorten(bytes.toString(), width);
            case Map.Entry<?, ?> entry ->
                name(String.valueOf(entry.getKey()), width) + "("
                        + value(value.parts().getLast(), width) + ")";
            case Map<?, ?> _
            when type instanceof DataType.MapOf -> {
                List<Scalar> entries = value.parts();
                yield "{"
                        + parts(
                                entries.size(),
                                i -> entries.get(i).parts().stream()
                                        .map(part -> value(part, width))
                                        .collect(Collectors.joining(": ")))
                        + "}";
            }
            case List<?> _ -> {
                List<Scalar> elements = value.parts();
                yield "[" + parts(elements.size(), i -> value(elements.get(i), width)) + "]";
            }
            case Map<?, ?> _
            when type instanceof DataType.StructOf(Schema fields) -> {
                List<Scalar> values = value.parts();
                yield "{"
                        + parts(
                                values.size(),
                                i -> name(fields.names().get(i), width) + ": " + value(values.get(i), width))
                        + "}";
            }
            default -> value.toString();
        };
    }

    /// The first few of a list's or a struct's parts, and the last.
    private static String parts(int count, IntFunction<String> part) {
        return count <= MOST_PARTS
                ? IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(", "))
                : parts(MOST_PARTS - 1, part) + ", " + CUT + " " + part.apply(count - 1);
    }

    static String name(String name, int width) {
        return Quoting.escapeControls(shorten(name, width));
    }

    static String type(DataType type) {
        return switch (type) {
            case DataType.Timestamp time ->
                "timestamp(" + time.unit().symbol() + (time.zone() == null ? "" : "," + time.zone()) + ")";
            case DataType.Dictionary dictionary -> "dict(" + type(dictionary.values()) + ")";
            case DataType.Categories categories -> "enum[" + categories.names().size() + "]";
            case DataType.ListOf(DataType element) -> "list[" + type(element) + "]";
            case Refined.ListLayout list ->
                list.symbol() + "[" + type(list.base().element()) + "]";
            case Refined.FixedList(DataType.ListOf list, int size) -> "list[" + type(list.element()) + "," + size + "]";
            case DataType.MapOf(DataType key, DataType value) -> "map[" + type(key) + "," + type(value) + "]";
            case DataType.StructOf(Schema fields) -> "struct[" + fields.size() + "]";
            case DataType.UnionOf union -> "union[" + union.variants().size() + "]";
            case Refined.RunEnds runs -> "runs(" + type(runs.base()) + ")";
            case Refined.Extension extension -> Quoting.escapeControls(extension.name());
            // The grammar's `(decimal 9 2)` becomes `decimal(9,2)`.
            default -> type.toString().replaceFirst("^\\((\\w+) ", "$1(").replace(' ', ',');
        };
    }

    private static String shorten(String text, int width) {
        List<String> shown = graphemes(text).limit(width + 1L).toList();
        return shown.size() > width ? String.join("", shown.subList(0, width - 1)) + CUT : text;
    }

    /// How many columns of a terminal the text takes.
    static int width(String text) {
        return graphemes(text)
                .mapToInt(grapheme -> DOUBLE_WIDTH.matcher(grapheme).find() ? 2 : 1)
                .sum();
    }

    private static Stream<String> graphemes(String text) {
        return GRAPHEME.matcher(text).results().map(MatchResult::group);
    }
}
