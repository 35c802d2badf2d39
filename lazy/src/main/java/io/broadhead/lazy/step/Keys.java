package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;

/// Key equality: all NaNs are one value, and so are the two zeros.
public final class Keys {
    private Keys() {}

    /// A key written so that two values are the same key exactly when their bits are equal.
    public static Term canonical(Term key) {
        if (!(key.type().decoded() instanceof DataType.Floating type)) {
            return key;
        }
        Term nan = new Term.Constant(Scalar.of(type, type.bits() == 32 ? (Object) Float.NaN : (Object) Double.NaN));
        Term zero = new Term.Constant(Scalar.of(type, type.bits() == 32 ? (Object) 0f : (Object) 0d));
        return Catalog.call("if_else", Catalog.call("ne", key, key), nan, Catalog.call("add", key, zero));
    }

    /// Whether values that are the same key are alike in every way, so that `eq` agrees and no condition tells
    /// them apart.
    public static boolean isExact(Term key) {
        return canonical(key).equals(key);
    }
}
