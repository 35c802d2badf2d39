package io.broadhead.expr.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.body.Classes;
import io.broadhead.expr.body.CodePoints;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/// The tables that [CodePoints] reads. Each is built from the JDK's Unicode data when a query first needs it.
public enum UnicodeTables {
    /// The bits of [Classes] for each code point.
    CLASSES,
    /// The same, with none beyond ASCII.
    ASCII_CLASSES,
    /// The mapping that changes nothing.
    UNCHANGED,
    /// Arrow's mappings, of one code point to one.
    UPPER,
    LOWER,
    SWAPPED,
    /// Unicode's full mappings, such as `ß` to `SS`.
    FULL_UPPER,
    FULL_LOWER,
    FULL_UPPER_OF_LOWER,
    FOLDED;

    /// No later code point has a case.
    public static final int END_OF_CASES = 0x20000;

    /// Planes 4 to 13 are unassigned, and those after the variation selectors are for private use.
    private static final int END_OF_IDEOGRAPHS = 0x40000;

    private static final int TAGS = 0xE0000;
    private static final int END_OF_SELECTORS = 0xE0200;

    /// The punctuation that may stand inside a word, and so does not end it for a final sigma.
    private static final String INSIDE_WORDS =
            "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

    private static final Map<UnicodeTables, byte[]> BUILT = new ConcurrentHashMap<>();

    /// The table, which must not be changed.
    public byte[] bytes() {
        return BUILT.computeIfAbsent(this, UnicodeTables::build);
    }

    private byte[] build() {
        return switch (this) {
            case CLASSES ->
                table(
                        Short.BYTES,
                        first -> first < END_OF_IDEOGRAPHS || (first >= TAGS && first < END_OF_SELECTORS),
                        UnicodeTables::classes);
            case ASCII_CLASSES -> table(Short.BYTES, first -> first == 0, UnicodeTables::classes);
            case UNCHANGED -> table(Long.BYTES, _ -> false, _ -> 0);
            case UPPER -> mapping(point -> Character.toString(upper(point)));
            case LOWER -> mapping(point -> Character.toString(Character.toLowerCase(point)));
            case SWAPPED ->
                mapping(point -> Character.toString(
                        isLower(point) ? upper(point) : isUpper(point) ? Character.toLowerCase(point) : point));
            case FULL_UPPER -> mapping(point -> Character.toString(point).toUpperCase(Locale.ROOT));
            case FULL_LOWER -> mapping(point -> Character.toString(point).toLowerCase(Locale.ROOT));
            case FULL_UPPER_OF_LOWER -> mapping(UnicodeTables::upperOfLower);
            case FOLDED -> mapping(UnicodeTables::folded);
        };
    }

    private static byte[] mapping(IntFunction<String> mapped) {
        return table(Long.BYTES, first -> first < END_OF_CASES, point -> {
            if (!hasCase(point)) {
                return 0;
            }
            byte[] text = mapped.apply(point).getBytes(UTF_8);
            long letters = ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(text)
                    .getLong(0);
            return letters | (long) text.length << CodePoints.LENGTH_SHIFT;
        });
    }

    /// Blocks that are not `filled` hold zeros, and equal blocks are stored once.
    private static byte[] table(int width, IntPredicate filled, IntToLongFunction entry) {
        ByteBuffer index = ByteBuffer.allocate(CodePoints.INDEX_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Map<ByteBuffer, Integer> blocks = new LinkedHashMap<>();
        int zeros = -1;
        for (int first = 0; first <= Character.MAX_CODE_POINT; first += CodePoints.BLOCK) {
            boolean isFilled = filled.test(first);
            int number = zeros;
            if (isFilled || zeros < 0) {
                ByteBuffer block = ByteBuffer.allocate(CodePoints.BLOCK * width + Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN);
                for (int i = 0; isFilled && i < CodePoints.BLOCK; i++) {
                    long value = entry.applyAsLong(first + i);
                    if (value != 0) {
                        block.putLong(i * width, value);
                    }
                }
                number = blocks.computeIfAbsent(block.limit(CodePoints.BLOCK * width), _ -> blocks.size());
                zeros = isFilled ? zeros : number;
            }
            index.putShort((short) number);
        }
        ByteBuffer table =
                ByteBuffer.allocate(CodePoints.INDEX_BYTES + blocks.size() * CodePoints.BLOCK * width + Long.BYTES);
        table.put(index.flip());
        blocks.keySet().forEach(table::put);
        return table.array();
    }

    /// Unicode's Cased property, which takes in such signs as `ª` and `Ⓐ`.
    private static boolean hasCase(int point) {
        return Character.isLowerCase(point) || Character.isUpperCase(point) || Character.isTitleCase(point);
    }

    private static int upper(int point) {
        return point == 'ß' ? 'ẞ' : Character.toUpperCase(point);
    }

    private static String upperOfLower(int point) {
        return Character.toString(point).toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
    }

    /// Folding goes through both cases. It leaves the dotless i alone, and takes Cherokee to its older, upper case.
    private static String folded(int point) {
        if (point == 'ı') {
            return "ı";
        }
        return Character.UnicodeScript.of(point) == Character.UnicodeScript.CHEROKEE
                ? upperOfLower(point)
                : upperOfLower(point).toLowerCase(Locale.ROOT);
    }

    private static boolean isLower(int point) {
        int type = Character.getType(point);
        return type == Character.LOWERCASE_LETTER
                || (type != Character.TITLECASE_LETTER
                        && upper(point) != point
                        && Character.toLowerCase(point) == point);
    }

    private static boolean isUpper(int point) {
        int type = Character.getType(point);
        return type == Character.UPPERCASE_LETTER
                || (type != Character.TITLECASE_LETTER
                        && upper(point) == point
                        && Character.toLowerCase(point) != point);
    }

    private static long classes(int point) {
        int type = Character.getType(point);
        int bits = switch (type) {
            case Character.UNASSIGNED,
                    Character.PRIVATE_USE,
                    Character.SURROGATE,
                    Character.CONTROL,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> 0;
            case Character.SPACE_SEPARATOR -> point == ' ' ? Classes.PRINTABLE : 0;
            case Character.FORMAT -> Classes.CASELESS_IN_WORD;
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.MODIFIER_SYMBOL ->
                Classes.PRINTABLE | Classes.CASELESS_IN_WORD;
            case Character.MODIFIER_LETTER -> Classes.PRINTABLE | Classes.LETTER | Classes.CASELESS_IN_WORD;
            case Character.UPPERCASE_LETTER, Character.LOWERCASE_LETTER, Character.TITLECASE_LETTER ->
                Classes.PRINTABLE | Classes.LETTER | Classes.CASED;
            case Character.OTHER_LETTER -> Classes.PRINTABLE | Classes.LETTER;
            case Character.DECIMAL_DIGIT_NUMBER ->
                Classes.PRINTABLE | Classes.NUMERIC | Classes.DIGIT | Classes.DECIMAL;
            case Character.OTHER_NUMBER -> Classes.PRINTABLE | Classes.NUMERIC | Classes.DIGIT;
            case Character.LETTER_NUMBER -> Classes.PRINTABLE | Classes.NUMERIC;
            default -> Classes.PRINTABLE | (INSIDE_WORDS.indexOf(point) >= 0 ? Classes.CASELESS_IN_WORD : 0);
        };
        if (bits == 0 || point >= END_OF_CASES) {
            return bits | (type == Character.OTHER_LETTER ? Classes.ALPHABETIC : 0);
        }
        if (hasCase(point)) {
            bits |= Classes.HAS_CASE;
            bits |= isLower(point) ? Classes.CASED | Classes.LOWER : isUpper(point) ? Classes.CASED | Classes.UPPER : 0;
        }
        return bits | (Character.isAlphabetic(point) ? Classes.ALPHABETIC : 0);
    }
}
