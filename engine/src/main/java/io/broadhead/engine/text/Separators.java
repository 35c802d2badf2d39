package io.broadhead.engine.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.body.Trims;
import io.broadhead.expr.body.Utf8;

/// Finds the parts between separators. Each way cuts at `most` of them, or at all if that is negative, and its last
/// part is the rest of the string.
final class Separators {
    private Separators() {}

    /// The separator is the second argument. An empty one gives the characters.
    ///
    /// @param inclusive whether a part keeps the separator after it, and so an empty last part is dropped
    static Parts.Finder forwards(long most, boolean inclusive) {
        return (text, start, end, arguments, row, parts) -> {
            byte[] separators = arguments[1].bytes();
            long separator = arguments[1].spanAt(row);
            int length = Vec.length(separator);
            int at = start;
            if (length == 1 && most < 0) {
                at = cutAtByte(text, start, end, separators[Vec.offset(separator)], inclusive ? 1 : 0, parts);
            }
            for (long left = length == 1 && most < 0 ? 0 : most; left != 0 && at < end; left--) {
                int found = length == 0
                        ? Utf8.next(text, at, end) - at
                        : Strings.indexOf(text, at, end - at, separators, Vec.offset(separator), length);
                if (found < 0) {
                    break;
                }
                parts.add(at, at + found + (inclusive ? length : 0));
                at += found + length;
            }
            if (at < end || (length > 0 && !inclusive)) {
                parts.add(at, end);
            }
        };
    }

    /// Adds every part but the last, each with `kept` bytes of its separator, and gives the index of the last.
    private static int cutAtByte(byte[] text, int start, int end, byte separator, int kept, Parts parts) {
        int from = start;
        for (int at = start; at < end; at += Long.BYTES) {
            for (long marks = Strings.marks(text, at, end - at, separator); marks != 0; marks &= marks - 1) {
                int cut = at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
                parts.add(from, cut + kept);
                from = cut + 1;
            }
        }
        return from;
    }

    /// The separator is the second argument, and is not empty.
    static Parts.Finder backwards(long most) {
        return (text, start, end, arguments, row, parts) -> {
            long separator = arguments[1].spanAt(row);
            int length = Vec.length(separator);
            int first = parts.size();
            int stop = end;
            while (parts.size() - first != most) {
                int found = Strings.lastIndexOf(
                        text, start, stop - start, arguments[1].bytes(), Vec.offset(separator), length);
                if (found < 0) {
                    break;
                }
                parts.add(start + found + length, stop);
                stop = start + found;
            }
            parts.add(start, stop);
            parts.reverseFrom(first);
        };
    }

    /// A separator is a run of one of [Trims]' kinds of white space.
    static Parts.Finder spaces(int kind, long most, boolean backwards) {
        return backwards
                ? (text, start, end, _, _, parts) -> spacesBackwards(text, start, end, kind, most, parts)
                : (text, start, end, _, _, parts) -> spaces(text, start, end, kind, most, parts);
    }

    private static void spaces(byte[] text, int start, int end, int kind, long most, Parts parts) {
        int from = start;
        long left = most;
        for (int at = start; at < end && left != 0; at++) {
            int run = text[at] > ' ' ? 0 : Trims.start(text, at, end - at, kind);
            if (run > 0) {
                parts.add(from, at);
                from = at + run;
                at = from;
                left--;
            }
        }
        parts.add(from, end);
    }

    private static void spacesBackwards(byte[] text, int start, int end, int kind, long most, Parts parts) {
        int first = parts.size();
        int stop = end;
        for (int at = end; at > start && parts.size() - first != most; at = Utf8.previous(text, start, at)) {
            int run = start + Trims.end(text, start, at - start, 0, kind);
            if (run < at) {
                parts.add(at, stop);
                stop = run;
                at = run;
            }
        }
        parts.add(start, stop);
        parts.reverseFrom(first);
    }
}
