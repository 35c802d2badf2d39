package io.broadhead.expr;

/// The methods that strings and binary share for their bytes.
///
/// @param <T> `Expr` or `Series`
public interface CodeOps<T> extends Pipeable<T> {
    /// The bytes as a string of hex or base64.
    default T encode(ByteEncoding encoding) {
        return call(new Compound.Call("binary_encode").with("encoding", encoding));
    }

    /// The binary that hex or base64 stands for. Anything else raises.
    default T decode(ByteEncoding encoding) {
        return decode(encoding, true);
    }

    /// Unless `strict`, what does not decode is null.
    default T decode(ByteEncoding encoding, boolean strict) {
        return call(
                new Compound.Call("binary_decode").with("encoding", encoding).with("strict", strict));
    }

    /// MurmurHash3 of the bytes, as u32: the 32-bit form for x86, with the seed 0.
    default T murmur3() {
        return call("binary_murmur3");
    }
}
