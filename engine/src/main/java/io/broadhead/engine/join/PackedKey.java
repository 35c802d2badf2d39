package io.broadhead.engine.join;

import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.WordReader;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Writes several integer keys as one, by their places within the bounds of the held rows. One word is
/// cheaper to hash and compare, and often needs no hashing.
record PackedKey(List<Bounds> bounds) {
    static Optional<PackedKey> of(List<DataType> types, IntFunction<Bounds> boundsOf) {
        if (types.size() < 2
                || !types.stream()
                        .allMatch(type -> WordReader.reads(type) && !(type.decoded() instanceof DataType.Decimal))) {
            return Optional.empty();
        }
        List<Bounds> bounds =
                IntStream.range(0, types.size()).mapToObj(boundsOf).toList();
        double combinations = bounds.stream()
                .mapToDouble(key -> (double) key.greatest()
                        - (double) key.least()
                        + 2048 * Math.ulp(Math.abs((double) key.least()))
                        + 1)
                .reduce(1, (a, b) -> a * b);
        return combinations < 0x1p62 ? Optional.of(new PackedKey(bounds)) : Optional.empty();
    }

    /// For keys that lie within the bounds.
    Term ofHeld(List<Term> keys) {
        Term packed = constant(0);
        for (int k = 0; k < keys.size(); k++) {
            Bounds key = bounds.get(k);
            packed = Catalog.call(
                    "add",
                    Catalog.call("mul", packed, constant(key.greatest() - key.least() + 1)),
                    Catalog.call("sub", word(keys.get(k)), constant(key.least())));
        }
        return packed;
    }

    /// For any keys. Those outside the bounds get a word that no held row has.
    Term ofProbing(List<Term> keys) {
        Term within = IntStream.range(0, keys.size())
                .mapToObj(k -> Catalog.call(
                        "and",
                        Catalog.call(
                                "ge", word(keys.get(k)), constant(bounds.get(k).least())),
                        Catalog.call(
                                "le", word(keys.get(k)), constant(bounds.get(k).greatest()))))
                .reduce((a, b) -> Catalog.call("and", a, b))
                .orElseThrow();
        return Catalog.call("case_when", within, ofHeld(keys), constant(-1));
    }

    /// The word that is stored, of which the bounds speak. A cast alone would give a date64's milliseconds.
    private static Term word(Term key) {
        return Casts.explicit(Catalog.call("to_physical", key), DataType.INT64, true);
    }

    private static Term constant(long value) {
        return new Term.Constant(Scalar.of(DataType.INT64, value));
    }
}
