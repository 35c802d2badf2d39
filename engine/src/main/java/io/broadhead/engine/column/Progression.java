package io.broadhead.engine.column;

/// Writes evenly spaced integers, as the positions of a list's elements are.
///
/// Most lists are short and differ in length, so a loop that stopped at the exact count would often be mispredicted.
/// This writes whole blocks instead.
public final class Progression {
    /// How many integers past the count may be overwritten, for which the array must have room.
    public static final int SLACK = 8;

    private Progression() {}

    public static void write(int first, int step, int count, int[] out, int at) {
        int done = 0;
        do {
            int value = first + done * step;
            int i = at + done;
            out[i + 7] = value + 7 * step;
            out[i] = value;
            out[i + 1] = value + step;
            out[i + 2] = value + 2 * step;
            out[i + 3] = value + 3 * step;
            out[i + 4] = value + 4 * step;
            out[i + 5] = value + 5 * step;
            out[i + 6] = value + 6 * step;
            done += SLACK;
        } while (done < count);
    }
}
