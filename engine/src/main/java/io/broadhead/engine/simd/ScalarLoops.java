package io.broadhead.engine.simd;

/// Plain loops with no branch on the data. They also finish the rows that fill no whole vector.
final class ScalarLoops implements Simd {
    @Override
    public int selectInts(int[] values, int count, int low, int high, int[] rows) {
        return selectInts(values, 0, count, low, high, rows, 0);
    }

    static int selectInts(int[] values, int from, int to, int low, int high, int[] rows, int found) {
        for (int i = from; i < to; i++) {
            long value = values[i];
            rows[found] = i;
            found += (int) (~((value - low) | (high - value)) >>> 63);
        }
        return found;
    }

    @Override
    public int selectLongs(long[] values, int count, long low, long high, int[] rows) {
        return selectLongs(values, 0, count, low, high, rows, 0);
    }

    static int selectLongs(long[] values, int from, int to, long low, long high, int[] rows, int found) {
        long shift = Long.MIN_VALUE - low;
        for (int i = from; i < to; i++) {
            rows[found] = i;
            found += values[i] + shift <= high + shift ? 1 : 0;
        }
        return found;
    }

    @Override
    public int selectFloats(long[] values, int count, double low, double high, int[] rows) {
        return selectFloats(values, 0, count, low, high, rows, 0);
    }

    static int selectFloats(long[] values, int from, int to, double low, double high, int[] rows, int found) {
        for (int i = from; i < to; i++) {
            double value = Double.longBitsToDouble(values[i]);
            rows[found] = i;
            found += (value >= low ? 1 : 0) & (value <= high ? 1 : 0);
        }
        return found;
    }

    @Override
    public long sum(long[] values, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += values[i];
        }
        return total;
    }

    @Override
    public long sumTopHalves(long[] values, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += values[i] >> 32;
        }
        return total;
    }

    @Override
    public double sumFloats(long[] values, int from, int to) {
        double total = 0;
        for (int i = from; i < to; i++) {
            total += Double.longBitsToDouble(values[i]);
        }
        return total;
    }

    @Override
    public long max(long[] values, int from, int to) {
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            greatest = Math.max(greatest, values[i]);
        }
        return greatest;
    }
}
