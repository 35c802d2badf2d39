package io.broadhead.engine.window;

import java.util.Arrays;
import java.util.List;

/// Windows, each a range of a sequence's positions.
///
/// @param anchors the row that stands for each window: its first, or the one that it belongs to
/// @param starts the time at which each window of a grid starts; empty if they lie on no grid
record Spans(int[] lows, int[] highs, int[] anchors, long[] starts, long[] ends) {
    static final int BYTES_EACH = 3 * Integer.BYTES + 2 * Long.BYTES;

    static Spans concat(List<Spans> parts) {
        return parts.size() == 1
                ? parts.getFirst()
                : new Spans(
                        parts.stream()
                                .flatMapToInt(part -> Arrays.stream(part.lows))
                                .toArray(),
                        parts.stream()
                                .flatMapToInt(part -> Arrays.stream(part.highs))
                                .toArray(),
                        parts.stream()
                                .flatMapToInt(part -> Arrays.stream(part.anchors))
                                .toArray(),
                        parts.stream()
                                .flatMapToLong(part -> Arrays.stream(part.starts))
                                .toArray(),
                        parts.stream()
                                .flatMapToLong(part -> Arrays.stream(part.ends))
                                .toArray());
    }

    int count() {
        return lows.length;
    }
}
