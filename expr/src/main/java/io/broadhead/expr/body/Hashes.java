package io.broadhead.expr.body;

/// Hashes whose values are published, and so the same in every release and on every device.
public final class Hashes {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;
    private static final long FNV_BASIS = 0xCBF2_9CE4_8422_2325L;
    private static final long FNV_PRIME = 0x100_0000_01B3L;

    private Hashes() {}

    /// MurmurHash3's 64-bit finalizer, of a word that is first moved away from zero.
    public static long finalized(long word) {
        long mixed = word ^ GOLDEN_RATIO;
        mixed = (mixed ^ (mixed >>> 33)) * 0xFF51_AFD7_ED55_8CCDL;
        mixed = (mixed ^ (mixed >>> 33)) * 0xC4CE_B9FE_1A85_EC53L;
        return mixed ^ (mixed >>> 33);
    }

    public static long fnv1a(byte[] bytes, int offset, int length) {
        long hash = FNV_BASIS;
        for (int i = offset; i < offset + length; i++) {
            hash = (hash ^ (bytes[i] & 0xFF)) * FNV_PRIME;
        }
        return hash;
    }

    /// The bits of a float, with one zero and one NaN.
    public static long keyBits(double a) {
        return Double.isNaN(a) ? 0x7FF8L << 48 : Double.doubleToRawLongBits(a + 0.0);
    }

    public static long keyBits(float a) {
        return Double.isNaN(a) ? 0x7FC0_0000 : Float.floatToRawIntBits(a + 0.0f) & 0xFFFF_FFFFL;
    }
}
