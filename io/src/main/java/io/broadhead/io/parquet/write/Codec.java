package io.broadhead.io.parquet.write;

import org.apache.parquet.format.CompressionCodec;

/// The codecs that are written.
public enum Codec {
    NONE(CompressionCodec.UNCOMPRESSED, 0, 0),
    SNAPPY(CompressionCodec.SNAPPY, 0, 0),
    LZ4(CompressionCodec.LZ4_RAW, 0, 0),
    GZIP(CompressionCodec.GZIP, 6, 9),
    ZSTD(CompressionCodec.ZSTD, 1, 22);

    private final CompressionCodec declared;
    private final int usualLevel;
    private final int highestLevel;

    Codec(CompressionCodec declared, int usualLevel, int highestLevel) {
        this.declared = declared;
        this.usualLevel = usualLevel;
        this.highestLevel = highestLevel;
    }

    CompressionCodec declared() {
        return declared;
    }

    public int usualLevel() {
        return usualLevel;
    }

    /// Levels count from 1, so this is 0 for a codec that has none.
    public int highestLevel() {
        return highestLevel;
    }
}
