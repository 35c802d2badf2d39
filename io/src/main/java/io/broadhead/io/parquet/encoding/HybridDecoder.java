package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The encoding of levels and dictionary codes: runs that each repeat one number or bit-pack many.
///
/// Each call may start anywhere at or after the start of the call before.
public final class HybridDecoder {
    /// So many bits fit in a word after those of an unfinished byte.
    private static final int STEP_BITS = 56;

    private final ByteCursor input;
    private final byte[] bytes;
    private final int width;

    // The current run holds the numbers from runStart to runEnd.
    private int runOffset;
    private int runStart;
    private int runEnd;
    private boolean packed;
    private int packedOffset;
    private int repeated;

    // The run in which the last call started.
    private int anchorOffset;
    private int anchorStart;

    public HybridDecoder(ByteCursor input, int width) {
        Unreadable.check(width <= Integer.SIZE, "codes are wider than 32 bits");
        this.input = input;
        this.bytes = input.array();
        this.width = width;
    }

    /// Reads the numbers `start + rows[i]`, or `start + i` if `rows` is null.
    public void read(int start, int @Nullable [] rows, int count, int[] out) {
        if (count == 0) {
            return;
        }
        if (rows == null) {
            readAll(start, count, new CodeTarget.Codes(out));
        } else {
            seek(start);
            readSome(start, rows, count, out);
        }
    }

    /// Reads `count` numbers from `start`, of which there is at least one.
    void readAll(int start, int count, CodeTarget out) {
        seek(start);
        int done = 0;
        while (done < count) {
            reach(start + done);
            int taken = Math.min(count - done, runEnd - start - done);
            if (packed) {
                out.unpack(bytes, packedOffset, width, start + done - runStart, taken, done);
            } else {
                out.fill(done, taken, repeated);
            }
            done += taken;
        }
    }

    private void readSome(int start, int[] rows, int count, int[] out) {
        int done = 0;
        while (done < count) {
            reach(start + rows[done]);
            int limit = runEnd - start;
            if (packed) {
                int first = start - runStart;
                for (; done < count && rows[done] < limit; done++) {
                    out[done] = BitUnpacking.get(bytes, packedOffset, width, first + rows[done]);
                }
            } else {
                for (; done < count && rows[done] < limit; done++) {
                    out[done] = repeated;
                }
            }
        }
    }

    /// The first `count` numbers, which have one bit each, as one packed run if they now come in many short ones.
    /// Scattered nulls make such runs, and each pass over them would mispredict its way through.
    public HybridDecoder joined(int count, PageBuffer room) {
        if (input.remaining() < Math.max(Long.BYTES, count / Long.SIZE)) {
            return this;
        }
        byte[] bits = room.take(Layout.BIT.bytes(count));
        long open = 0;
        for (int done = 0; done < count; ) {
            reach(done);
            int taken = Math.min(STEP_BITS, Math.min(count, runEnd) - done);
            long next = packed ? BitUnpacking.wordAt(bytes, packedOffset, done - runStart) : -repeated;
            int held = done & 7;
            long word = open | (next & ((1L << taken) - 1)) << held;
            LittleEndian.setLong(bits, done >>> 3, word);
            open = word >>> ((held + taken) & -Byte.SIZE);
            done += taken;
        }
        HybridDecoder whole = new HybridDecoder(new ByteCursor(bits, 0, 0), 1);
        whole.packed = true;
        whole.runEnd = count;
        return whole;
    }

    /// Reads numbers of one bit from `start`, each as a byte. It overwrites up to 7 bytes more.
    public void readBits(int start, int count, byte[] out) {
        seek(start);
        int done = 0;
        while (done < count) {
            reach(start + done);
            int taken = Math.min(count - done, runEnd - start - done);
            if (packed) {
                BitUnpacking.unpackBits(bytes, packedOffset, start + done - runStart, taken, out, done);
            } else {
                Arrays.fill(out, done, done + taken, (byte) repeated);
            }
            done += taken;
        }
    }

    /// How many of `count` numbers from `start` are `value`, which is not 0.
    public int count(int value, int start, int count) {
        if (count == 0) {
            return 0;
        }
        seek(start);
        int found = 0;
        int done = 0;
        while (done < count) {
            reach(start + done);
            int taken = Math.min(count - done, runEnd - start - done);
            if (packed) {
                found += BitUnpacking.count(bytes, packedOffset, width, start + done - runStart, taken, value);
            } else if (repeated == value) {
                found += taken;
            }
            done += taken;
        }
        return found;
    }

    /// The runs that hold the first `count` numbers. No earlier call may have started past the first.
    public RunList runs(int count) {
        seek(0);
        input.rewind(runOffset);
        runEnd = 0;
        RunList runs = new RunList(input);
        for (int done = 0; done < count; done = runEnd) {
            reach(done);
            runs.add(
                    done,
                    packed ? packedOffset : runOffset,
                    packed ? width : 0,
                    packed ? 0 : Integer.toUnsignedLong(repeated));
        }
        return runs;
    }

    /// How many of some numbers that have been read are `value`.
    public static int count(int[] numbers, int from, int to, int value) {
        int found = 0;
        for (int i = from; i < to; i++) {
            found += numbers[i] == value ? 1 : 0;
        }
        return found;
    }

    private void seek(int index) {
        if (index < runStart) {
            input.rewind(anchorOffset);
            runEnd = anchorStart;
        }
        reach(index);
        anchorOffset = runOffset;
        anchorStart = runStart;
    }

    private void reach(int index) {
        while (index >= runEnd) {
            nextRun();
        }
    }

    private void nextRun() {
        runOffset = input.position();
        runStart = runEnd;
        long header = input.readVarint();
        Unreadable.check(header >>> Integer.SIZE == 0, "a run is impossibly long");
        long length = header >>> 1;
        packed = (header & 1) == 1;
        if (packed) {
            long size = length * width;
            length *= Byte.SIZE;
            if (size > input.remaining()) {
                // Some writers do not pad their last group of eight.
                size = input.remaining();
                length = size * Byte.SIZE / width;
            }
            packedOffset = input.skip(size);
        } else {
            int size = (width + 7) >>> 3;
            long value = LittleEndian.getLong(bytes, input.skip(size)) & ((1L << (Byte.SIZE * size)) - 1);
            Unreadable.check(value >>> width == 0, "a repeated number is too wide");
            repeated = (int) value;
        }
        runEnd = (int) Math.min(runStart + length, Integer.MAX_VALUE);
    }
}
