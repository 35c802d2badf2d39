package io.broadhead.io.ipc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.bytes.Utf8Check;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.jspecify.annotations.Nullable;

/// The types that Arrow expresses in a field's metadata: extensions, and enums in the form that Polars gives them.
final class FieldMetadata {
    private static final String NAME = "ARROW:extension:name";
    private static final String METADATA = "ARROW:extension:metadata";

    /// Each category as its length in bytes, a semicolon and its text.
    private static final String CATEGORIES = "_PL_ENUM_VALUES2";

    private FieldMetadata() {}

    /// The type of a field that is declared as `storage`.
    static DataType read(Field field, DataType storage) {
        DataType type = storage instanceof DataType.Dictionary
                        && storage.decoded().equals(DataType.STRING)
                        && value(field, CATEGORIES) instanceof byte[] listed
                ? categories(listed)
                : storage;
        if (!(value(field, NAME) instanceof byte[] name)) {
            return type;
        }
        return new Refined.Extension(
                new String(name, UTF_8),
                ByteString.of(Objects.requireNonNullElse(value(field, METADATA), new byte[0])),
                type);
    }

    private static byte @Nullable [] value(Field field, String key) {
        for (int i = 0; i < field.customMetadataLength(); i++) {
            KeyValue pair = field.customMetadata(i);
            if (key.equals(pair.key())) {
                ByteBuffer stored = Objects.requireNonNullElse(pair.valueAsByteBuffer(), ByteBuffer.allocate(0));
                byte[] bytes = new byte[stored.remaining()];
                stored.get(bytes);
                return bytes;
            }
        }
        return null;
    }

    private static DataType categories(byte[] listed) {
        List<String> names = new ArrayList<>();
        for (int at = 0; at < listed.length; ) {
            int digits = at;
            while (at < listed.length && listed[at] != ';') {
                at++;
            }
            int length = Integer.parseInt(new String(listed, digits, at++ - digits, UTF_8));
            Unreadable.check(
                    length >= 0 && length <= listed.length - at && Utf8Check.isValid(listed, at, length),
                    "an enum's categories are malformed");
            names.add(new String(listed, at, length, UTF_8));
            at += length;
        }
        return DataType.enumOf(names);
    }

    /// Adds a type's metadata to a flatbuffer, and gives its offset, which is 0 if there is none.
    static int write(FlatBufferBuilder builder, DataType type) {
        int[] pairs = pairs(builder, type).toArray();
        return pairs.length == 0 ? 0 : Field.createCustomMetadataVector(builder, pairs);
    }

    private static IntStream pairs(FlatBufferBuilder builder, DataType type) {
        return switch (type) {
            case Refined.Extension(String name, ByteString metadata, DataType storage) ->
                IntStream.concat(
                        IntStream.of(
                                pair(builder, NAME, name.getBytes(UTF_8)),
                                pair(builder, METADATA, metadata.toByteArray())),
                        pairs(builder, storage));
            case DataType.Categories categories -> {
                String listed = categories.names().stream()
                        .map(name -> name.getBytes(UTF_8).length + ";" + name)
                        .collect(Collectors.joining());
                yield IntStream.of(pair(builder, CATEGORIES, listed.getBytes(UTF_8)));
            }
            default -> IntStream.empty();
        };
    }

    private static int pair(FlatBufferBuilder builder, String key, byte[] value) {
        return KeyValue.createKeyValue(
                builder, builder.createString(key), builder.createString(ByteBuffer.wrap(value)));
    }
}
