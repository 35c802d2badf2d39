package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.NestedKeys;
import io.broadhead.expr.typed.Term;

/// Key equality: all NaNs are one value, and so are the two zeros.
public final class Keys {
    private Keys() {}

    /// A key written so that two values are the same key exactly when their bits are equal. A list or a
    /// struct becomes a string.
    public static Term canonical(Term key) {
        if (!(key.type().decoded() instanceof DataType.Floating type)) {
            return NestedKeys.encode(key);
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

    /// An aggregation by keys of any type. It groups lists and structs by their strings, and reads them back.
    public static Step grouping(Step.Aggregate step) {
        Step byStrings = new Step.Aggregate(
                step.input(),
                step.keys().stream().map(key -> key.map(NestedKeys::encode)).toList(),
                step.measures(),
                step.dense(),
                step.ordered());
        return Step.Project.unlessIdentity(
                byStrings,
                Output.all(byStrings.schema()).stream()
                        .map(column -> {
                            DataType type = step.schema().dtype(column.name());
                            return column.term().type().equals(type)
                                    ? column
                                    : column.map(key -> NestedKeys.decode(key, type));
                        })
                        .toList());
    }

    /// Whether a condition keeps or drops together all rows that are equal in these columns, and cannot fail.
    static boolean settle(Term condition, Schema keys) {
        return !condition.canFail()
                && condition.columns().stream()
                        .allMatch(name -> keys.contains(name) && isExact(new Term.Column(name, keys.dtype(name))));
    }
}
