package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;
import java.util.function.Supplier;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Makes the decoder of a page. It is valid until another is made with the same buffers.
///
/// The encodings that cannot be entered in the middle are first rewritten as `PLAIN`, a page at a time.
public final class Decoders {
    private final StoredType stored;
    private final PageBuffers buffers;

    public Decoders(StoredType stored, PageBuffers buffers) {
        this.stored = stored;
        this.buffers = buffers;
    }

    /// The decoder of a page of `count` values. `dictionary` is asked only if the page needs it.
    public ValueDecoder of(Encoding encoding, ByteCursor page, int count, Supplier<Codebook> dictionary) {
        if (count == 0) {
            return (_, _, _, out) -> out.clearText();
        }
        if (stored.type() instanceof DataType.Nothing) {
            throw Validation.misfit(stored.type());
        }
        check(stored, encoding, page, count);
        return switch (encoding) {
            case PLAIN -> plain(stored, page, count);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> new DictionaryDecoder(page, dictionary.get(), buffers.codes);
            case RLE -> {
                HybridDecoder runs = new HybridDecoder(page.slice(page.readInt()), 1);
                yield (start, rows, wanted, out) -> runs.read(start, rows, wanted, out.ints());
            }
            case DELTA_BINARY_PACKED ->
                plain(stored, DeltaIntegers.toPlain(page, count, stored.width(), buffers.rewritten), count);
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> {
                boolean prefixed = encoding == Encoding.DELTA_BYTE_ARRAY;
                yield plain(stored, DeltaStrings.toPlain(stored, page, count, prefixed, buffers), count);
            }
            case BYTE_STREAM_SPLIT -> plain(stored, interleave(page, count), count);
            case BIT_PACKED -> throw new IllegalStateException("it suits no values");
        };
    }

    /// Checks that an encoding suits the type, and that split streams fill their page.
    static void check(StoredType stored, Encoding encoding, ByteCursor page, int count) {
        Unreadable.check(
                encoding != Encoding.BYTE_STREAM_SPLIT || page.remaining() == (long) count * stored.width(),
                "a page's size does not match its values");
        boolean suits = switch (encoding) {
            case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY, BYTE_STREAM_SPLIT -> true;
            case RLE -> stored.physical() == Type.BOOLEAN;
            case DELTA_BINARY_PACKED -> stored.physical() == Type.INT32 || stored.physical() == Type.INT64;
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> stored.isBytes();
            case BIT_PACKED -> throw Unreadable.unsupported("the encoding BIT_PACKED for values");
        };
        if (!suits) {
            throw Unreadable.unsupported("the encoding " + encoding + " for the type " + stored.physical());
        }
    }

    /// Decodes all the plain values of a dictionary page or a statistic. The result does not point into
    /// `page`.
    public static Vec readAll(StoredType stored, ByteCursor page, int count) {
        long most = stored.physical() == Type.BOOLEAN ? 8L * page.remaining() : page.remaining();
        Unreadable.check(count >= 0 && count <= most, "a dictionary is too short for its entries");
        ByteCursor kept = Layout.of(stored.type()) == Layout.VIEW
                ? ByteCursor.ofCopy(page.array(), page.position(), page.remaining())
                : page;
        ValueDecoder decoder = plain(stored, kept, count);
        Vec values = new Vec(stored.type(), count);
        decoder.read(0, null, count, values);
        return values;
    }

    private static ValueDecoder plain(StoredType stored, ByteCursor page, int count) {
        return switch (stored.physical()) {
            case BOOLEAN -> {
                int offset = page.skip(Layout.BIT.bytes(count));
                yield (start, rows, wanted, out) -> {
                    for (int i = 0; i < wanted; i++) {
                        out.ints()[i] = BitUnpacking.get(page.array(), offset, 1, start + (rows == null ? i : rows[i]));
                    }
                };
            }
            case BYTE_ARRAY ->
                stored.type() instanceof DataType.Categories categories
                        ? new EnumDecoder(categories, new ByteArrayDecoder(page))
                        : new ByteArrayDecoder(page);
            case INT32, INT64, INT96, FLOAT, DOUBLE, FIXED_LEN_BYTE_ARRAY -> new FixedWidthDecoder(stored, page, count);
        };
    }

    /// Joins the streams of first bytes, second bytes and so on.
    private ByteCursor interleave(ByteCursor page, int count) {
        int width = stored.width();
        byte[] source = page.array();
        byte[] target = buffers.rewritten.take(page.remaining());
        int stream = 0;
        for (; stream + Integer.BYTES <= width; stream += Integer.BYTES) {
            interleaveFour(source, page.skip((long) Integer.BYTES * count), count, target, stream, width);
        }
        for (; stream < width; stream++) {
            int offset = page.skip(count);
            for (int i = 0; i < count; i++) {
                target[i * width + stream] = source[offset + i];
            }
        }
        return new ByteCursor(target, 0, count * width);
    }

    private static void interleaveFour(byte[] source, int offset, int count, byte[] target, int at, int width) {
        for (int i = 0; i < count; i++) {
            int four = (source[offset + i] & 0xFF)
                    | (source[offset + count + i] & 0xFF) << 8
                    | (source[offset + 2 * count + i] & 0xFF) << 16
                    | source[offset + 3 * count + i] << 24;
            LittleEndian.setInt(target, at + i * width, four);
        }
    }
}
