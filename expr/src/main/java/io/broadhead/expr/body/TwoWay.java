package io.broadhead.expr.body;

/// Crochemore and Perrin's search, which takes linear time for any needle and needs no table.
///
/// It reads the text and the needle from a first byte by a `step` of 1 or -1, and so searches from either end.
final class TwoWay {
    private TwoWay() {}

    /// How many bytes of the text are read before the needle's first occurrence, or -1. The needle is not empty.
    static int find(byte[] text, int first, int length, byte[] needle, int start, int size, int step) {
        if (size > length) {
            return -1;
        }
        long split =
                Math.max(greatestSuffix(needle, start, size, step, 1), greatestSuffix(needle, start, size, step, -1));
        int cut = (int) (split >>> 32);
        int period = (int) split;
        boolean repeats = mismatch(needle, start + step * period, needle, start, step, 0, cut) == cut;
        int shift = repeats ? period : Math.max(cut, size - cut) + 1;
        // So many of the needle's first bytes are known to match at this place.
        int known = 0;
        int place = 0;
        while (place <= length - size) {
            int from = first + step * place;
            int right = mismatch(text, from, needle, start, step, Math.max(cut, known), size);
            if (right < size) {
                place += right - cut + 1;
                known = 0;
            } else if (mismatch(text, from, needle, start, step, known, cut) >= cut) {
                return place;
            } else {
                place += shift;
                known = repeats ? size - period : 0;
            }
        }
        return -1;
    }

    /// The first position from `from` at which two runs of bytes differ, or one that is at least `to`.
    private static int mismatch(byte[] a, int aFirst, byte[] b, int bFirst, int step, int from, int to) {
        int at = from;
        while (at < to && a[aFirst + step * at] == b[bFirst + step * at]) {
            at++;
        }
        return at;
    }

    /// Where the greatest suffix starts, in the high half, and its period. An `order` of -1 reverses the bytes' order.
    private static long greatestSuffix(byte[] needle, int start, int size, int step, int order) {
        int best = 0;
        int rival = 1;
        int same = 0;
        int period = 1;
        while (rival + same < size) {
            int lead = order * (needle[start + step * (best + same)] - needle[start + step * (rival + same)]);
            if (lead < 0) {
                best = rival;
                rival++;
                same = 0;
                period = 1;
            } else if (lead > 0 || same + 1 == period) {
                rival += same + 1;
                same = 0;
                period = lead > 0 ? rival - best : period;
            } else {
                same++;
            }
        }
        return (long) best << 32 | period;
    }
}
