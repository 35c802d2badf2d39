package io.broadhead.expr.body;

import io.broadhead.expr.text.JsonPath;
import io.broadhead.expr.text.JsonText;

/// Picks values out of JSON.
@CpuOnly("it reads JSON")
public final class Json {
    private Json() {}

    /// The index of the first value at a [JsonPath], or -1 if there is none or it is null.
    public static int find(Object path, byte[] text, int offset, int length) {
        int root = JsonText.root(text, offset, offset + length);
        int found = root < 0 ? -1 : ((JsonPath) path).first(text, root, offset + length);
        return found >= 0 && JsonText.isNull(text, found) ? -1 : found;
    }

    public static boolean isFound(int index) {
        return index >= 0;
    }

    public static int write(byte[] text, int offset, int length, int found, byte[] out, int at) {
        return JsonText.write(text, found, offset + length, out, at);
    }
}
