package io.broadhead.io.parquet.encoding;

import io.broadhead.io.bytes.LittleEndian;
import java.util.Arrays;

/// Where the numbers of runs go: into an array as they are, or as the entries of a dictionary that they stand for.
/// Looking them up as they are unpacked saves a store for each, and stores are what these loops wait for.
///
/// A number outside a dictionary raises [ArrayIndexOutOfBoundsException].
sealed interface CodeTarget {
    /// Four numbers of this width fit in a word.
    int MOST_GROUP_WIDTH = 16;

    void fill(int at, int count, int code);

    /// Takes `count` numbers from the one at index `first` of those that are packed from `offset`.
    void unpackSingly(byte[] bytes, int offset, int width, int first, int count, int at);

    /// Takes groups of eight numbers, each of which has `width` bytes.
    void unpackGroups(byte[] bytes, int offset, int width, int groups, int at);

    /// As [#unpackSingly], and in groups where it can.
    default void unpack(byte[] bytes, int offset, int width, int first, int count, int at) {
        int head = width > MOST_GROUP_WIDTH ? count : Math.min(count, -first & 7);
        int groups = (count - head) >>> 3;
        int done = head + 8 * groups;
        if (head > 0) {
            unpackSingly(bytes, offset, width, first, head, at);
        }
        unpackGroups(bytes, offset + ((first + head) >>> 3) * width, width, groups, at + head);
        if (done < count) {
            unpackSingly(bytes, offset, width, first + done, count - done, at + done);
        }
    }

    record Codes(int[] out) implements CodeTarget {
        @Override
        public void fill(int at, int count, int code) {
            Arrays.fill(out, at, at + count, code);
        }

        @Override
        public void unpackSingly(byte[] bytes, int offset, int width, int first, int count, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = BitUnpacking.get(bytes, offset, width, first + i);
            }
        }

        @Override
        public void unpackGroups(byte[] bytes, int offset, int width, int groups, int at) {
            int mask = (1 << width) - 1;
            for (int group = 0; group < groups; group++) {
                long low = LittleEndian.getLong(bytes, offset + group * width);
                long high = BitUnpacking.wordAt(bytes, offset + group * width, 4L * width);
                int i = at + 8 * group;
                out[i] = (int) low & mask;
                out[i + 1] = (int) (low >>> width) & mask;
                out[i + 2] = (int) (low >>> (2 * width)) & mask;
                out[i + 3] = (int) (low >>> (3 * width)) & mask;
                out[i + 4] = (int) high & mask;
                out[i + 5] = (int) (high >>> width) & mask;
                out[i + 6] = (int) (high >>> (2 * width)) & mask;
                out[i + 7] = (int) (high >>> (3 * width)) & mask;
            }
        }
    }

    record Ints(int[] entries, int[] out) implements CodeTarget {
        @Override
        public void fill(int at, int count, int code) {
            Arrays.fill(out, at, at + count, entries[code]);
        }

        @Override
        public void unpackSingly(byte[] bytes, int offset, int width, int first, int count, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = entries[BitUnpacking.get(bytes, offset, width, first + i)];
            }
        }

        @Override
        public void unpackGroups(byte[] bytes, int offset, int width, int groups, int at) {
            int mask = (1 << width) - 1;
            for (int group = 0; group < groups; group++) {
                long low = LittleEndian.getLong(bytes, offset + group * width);
                long high = BitUnpacking.wordAt(bytes, offset + group * width, 4L * width);
                int i = at + 8 * group;
                out[i] = entries[(int) low & mask];
                out[i + 1] = entries[(int) (low >>> width) & mask];
                out[i + 2] = entries[(int) (low >>> (2 * width)) & mask];
                out[i + 3] = entries[(int) (low >>> (3 * width)) & mask];
                out[i + 4] = entries[(int) high & mask];
                out[i + 5] = entries[(int) (high >>> width) & mask];
                out[i + 6] = entries[(int) (high >>> (2 * width)) & mask];
                out[i + 7] = entries[(int) (high >>> (3 * width)) & mask];
            }
        }
    }

    record Longs(long[] entries, long[] out) implements CodeTarget {
        @Override
        public void fill(int at, int count, int code) {
            Arrays.fill(out, at, at + count, entries[code]);
        }

        @Override
        public void unpackSingly(byte[] bytes, int offset, int width, int first, int count, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = entries[BitUnpacking.get(bytes, offset, width, first + i)];
            }
        }

        @Override
        public void unpackGroups(byte[] bytes, int offset, int width, int groups, int at) {
            int mask = (1 << width) - 1;
            for (int group = 0; group < groups; group++) {
                long low = LittleEndian.getLong(bytes, offset + group * width);
                long high = BitUnpacking.wordAt(bytes, offset + group * width, 4L * width);
                int i = at + 8 * group;
                out[i] = entries[(int) low & mask];
                out[i + 1] = entries[(int) (low >>> width) & mask];
                out[i + 2] = entries[(int) (low >>> (2 * width)) & mask];
                out[i + 3] = entries[(int) (low >>> (3 * width)) & mask];
                out[i + 4] = entries[(int) high & mask];
                out[i + 5] = entries[(int) (high >>> width) & mask];
                out[i + 6] = entries[(int) (high >>> (2 * width)) & mask];
                out[i + 7] = entries[(int) (high >>> (3 * width)) & mask];
            }
        }
    }
}
