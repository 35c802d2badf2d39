package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import java.util.List;

/// Between an enum's codes and its categories. `type` is a `DataType.Categories`.
@CpuOnly("it looks up an enum's categories")
public final class Enums {
    private Enums() {}

    /// The code of some text, or -1 if it is no category.
    public static long code(Object type, byte[] text, int offset, int length) {
        return ((DataType.Categories) type).codeOf(new String(text, offset, length, UTF_8));
    }

    /// A null's code may name no category, and then gives no text.
    public static byte[] category(Object type, long code) {
        List<String> names = ((DataType.Categories) type).names();
        return code >= 0 && code < names.size() ? names.get((int) code).getBytes(UTF_8) : new byte[0];
    }
}
