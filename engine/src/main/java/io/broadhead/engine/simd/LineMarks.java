package io.broadhead.engine.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/// The vector forms of [Simd#markLines].
final class LineMarks {
    static final VectorSpecies<Byte> SIXTEEN = ByteVector.SPECIES_128;

    private static final VectorSpecies<Byte> WIDEST =
            ByteVector.SPECIES_PREFERRED.length() <= Long.SIZE ? ByteVector.SPECIES_PREFERRED : SIXTEEN;

    /// Takes a byte from each half in turn.
    private static final VectorShuffle<Byte> ZIP = VectorShuffle.fromOp(SIXTEEN, lane -> lane / 2 + lane % 2 * 8);

    private LineMarks() {}

    /// For machines that move a mask to a register in one step.
    static void byMasks(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps) {
        for (int word = from; word < to; word++) {
            long ones = 0;
            long others = 0;
            for (int at = 0; at < Long.SIZE; at += WIDEST.length()) {
                ByteVector some = ByteVector.fromArray(WIDEST, bytes, Long.SIZE * word + at);
                VectorMask<Byte> breaks = some.eq((byte) '\n').or(some.eq((byte) '\r'));
                ones |= some.eq(one).or(breaks).toLong() << at;
                others |= some.eq(other).or(breaks).toLong() << at;
            }
            bitmaps[2 * word] = ones;
            bitmaps[2 * word + 1] = others;
        }
    }

    /// For NEON, where that takes a dozen. Four vectors give two bits to each lane of one, whose halves are then
    /// squares of 8 by 8 bits with the bitmaps' bytes as their columns. Three exchanges make those the rows.
    static void byTransposing(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps) {
        ByteVector zero = ByteVector.broadcast(SIXTEEN, (byte) 0);
        for (int word = from; word < to; word++) {
            ByteVector flags = zero;
            for (int quarter = 3; quarter >= 0; quarter--) {
                ByteVector some = ByteVector.fromArray(SIXTEEN, bytes, Long.SIZE * word + 16 * quarter);
                flags = flags.add(flags)
                        .or(zero.blend((byte) 0x01, some.eq(one))
                                .or(zero.blend((byte) 0x10, some.eq(other)))
                                .blend((byte) 0x11, some.eq((byte) '\n').or(some.eq((byte) '\r'))));
            }
            LongVector bits = flags.reinterpretAsLongs();
            LongVector moved = bits.lanewise(VectorOperators.LSHR, 7)
                    .lanewise(VectorOperators.XOR, bits)
                    .and(0x00AA00AA00AA00AAL);
            bits = bits.lanewise(VectorOperators.XOR, moved.or(moved.lanewise(VectorOperators.LSHL, 7)));
            moved = bits.lanewise(VectorOperators.LSHR, 14)
                    .lanewise(VectorOperators.XOR, bits)
                    .and(0x0000CCCC0000CCCCL);
            bits = bits.lanewise(VectorOperators.XOR, moved.or(moved.lanewise(VectorOperators.LSHL, 14)));
            moved = bits.lanewise(VectorOperators.LSHR, 28)
                    .lanewise(VectorOperators.XOR, bits)
                    .and(0x00000000F0F0F0F0L);
            bits = bits.lanewise(VectorOperators.XOR, moved.or(moved.lanewise(VectorOperators.LSHL, 28)));
            bits.reinterpretAsBytes().rearrange(ZIP).reinterpretAsLongs().intoArray(bitmaps, 2 * word);
        }
    }
}
