package io.broadhead.expr.time;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads a format in the manner of C's `strftime`, with the additions that Polars has.
public final class TimeFormat {
    private static final Pattern PART =
            Pattern.compile("([^%]++)|%(?:([-_0]?)([A-Za-z%+])|(\\.?)([369]?)f|(#|:{1,3})z)");
    private static final String FIELDS = "YCyGgqmbBdejaAuwUWVHkIlpPMSszZ";

    /// A piece of a format.
    public sealed interface Part {}

    public record Literal(String text) implements Part {}

    /// A number or a name.
    ///
    /// @param flag `-` for no padding, `_` for spaces, `0` for zeros, and empty for the field's own
    public record Field(char letter, String flag) implements Part {}

    /// The fraction of the second.
    ///
    /// @param digits 0 if the format does not say
    public record Fraction(boolean point, int digits) implements Part {}

    /// The offset from UTC.
    ///
    /// @param parts how many of hours, minutes and seconds are always written
    public record Offset(boolean colons, int parts) implements Part {}

    private TimeFormat() {}

    /// The parts, with each shorthand such as `%F` spelled out.
    ///
    /// @throws InvalidQueryException at an unknown directive
    public static List<Part> parse(String format) {
        List<Part> parts = new ArrayList<>();
        Matcher part = PART.matcher(format);
        for (int at = 0; at < format.length(); at = part.end()) {
            List<Part> found = part.region(at, format.length()).lookingAt() ? parts(part) : List.of();
            if (found.isEmpty()) {
                throw new InvalidQueryException("the format " + Quoting.quote(format)
                        + " has no known directive at position " + at + "; write %% for a percent sign");
            }
            parts.addAll(found);
        }
        return parts;
    }

    private static List<Part> parts(Matcher part) {
        if (part.group(1) != null) {
            return List.of(new Literal(part.group(1)));
        }
        if (part.group(4) != null) {
            return List.of(new Fraction(
                    !part.group(4).isEmpty(), part.group(5).isEmpty() ? 0 : Integer.parseInt(part.group(5))));
        }
        if (part.group(6) != null) {
            return List.of(new Offset(
                    !part.group(6).equals("#"),
                    switch (part.group(6)) {
                        case ":" -> 2;
                        case "::" -> 3;
                        default -> 1;
                    }));
        }
        char letter = part.group(3).charAt(0);
        return switch (letter) {
            case '%' -> List.of(new Literal("%"));
            case 'n' -> List.of(new Literal("\n"));
            case 't' -> List.of(new Literal("\t"));
            case 'f' -> List.of(new Fraction(false, 0));
            case 'z' -> List.of(new Offset(false, 2));
            case 'h' -> parse("%b");
            case 'F' -> parse("%Y-%m-%d");
            case 'D', 'x' -> parse("%m/%d/%y");
            case 'v' -> parse("%e-%b-%Y");
            case 'R' -> parse("%H:%M");
            case 'T', 'X' -> parse("%H:%M:%S");
            case 'r' -> parse("%I:%M:%S %p");
            case 'c' -> parse("%a %b %e %T %Y");
            case '+' -> parse("%FT%T%.f%:z");
            default -> FIELDS.indexOf(letter) < 0 ? List.of() : List.of(new Field(letter, part.group(2)));
        };
    }
}
