package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Hashes;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Philox;
import io.broadhead.expr.body.XxHash;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Hashes of single values, and random numbers, which are hashes of a counter.
final class HashFunctions {
    private static final Option SEED = Option.integer("seed", 0);

    private HashFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                                "hash",
                                "XXH64 of the value's bytes. A null has a hash too.",
                                hashable(),
                                HashFunctions::seeded)
                        .ownNulls()
                        .options(SEED),
                ScalarFunction.of(
                        "hash64",
                        "MurmurHash3's finalizer of the value's bits.",
                        TypeRule.common(
                                        "a Boolean, an integer, a float or a time",
                                        1,
                                        DataType.INT64,
                                        HashFunctions::isPrimitive)
                                .giving(DataType.UINT64),
                        site -> site.call(Hashes.class, "finalized", ownBits(site))),
                ScalarFunction.of(
                        "fixed_binary_hash64",
                        "FNV-1a of the bytes, in 64 bits.",
                        TypeRule.common(
                                        "a string or a binary",
                                        1,
                                        DataType.STRING,
                                        type -> type instanceof DataType.Text || type instanceof DataType.Binary)
                                .giving(DataType.UINT64),
                        site -> site.call(Hashes.class, "fnv1a", site.value(0))),
                ScalarFunction.of(
                                "random",
                                "The uniform number in [0, 1) at this position of the seed's Philox4x32-10 stream.",
                                TypeRule.integers(1).giving(DataType.FLOAT64).andOptions(),
                                site -> site.call(Philox.class, "uniform", site.word(0), site.word(1)))
                        .options(SEED));
    }

    private static boolean isPrimitive(DataType type) {
        return switch (type) {
            case DataType.Bool _,
                    DataType.Int _,
                    DataType.Floating _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Elapsed _ -> true;
            default -> false;
        };
    }

    /// An enum hashes as its text, so that the order of its categories does not count.
    private static TypeRule hashable() {
        return new TypeRule("a value that is not nested", 1, 1, operands -> {
                    Term value = Promotion.adapt(operands, DataType.BOOLEAN).getFirst();
                    return switch (value.type().decoded()) {
                        case DataType.Nested _ -> Optional.empty();
                        case DataType.Categories _ -> Optional.of(TypeRule.promoted(List.of(value), DataType.STRING));
                        default -> Optional.of(new TypeRule.Typing(List.of(value), value.type()));
                    };
                })
                .giving(DataType.UINT64)
                .andOptions();
    }

    private static Op seeded(Site site) {
        Op seed = site.word(1);
        Op hash = switch (site.type(0)) {
            case DataType.Bool _ -> site.call(XxHash.class, "of", ownBits(site), seed);
            case DataType.Floating _ ->
                site.call(XxHash.class, "of", site.call(Hashes.class, "keyBits", RealFunctions.operand(site, 0)), seed);
            case DataType.Decimal _ ->
                site.call(XxHash.class, "of", site.word(0), Exact.of(site, 0).highWord(), seed);
            default -> site.call(XxHash.class, "of", site.value(0), seed);
        };
        Op ofNull = site.call(XxHash.class, "of", site.call(Integers.class, "xor", seed, -1L));
        return site.graph().select(site.value(0).valid(), hash, ofNull);
    }

    /// The value in its own width, with zeros above.
    private static Op ownBits(Site site) {
        Graph graph = site.graph();
        return switch (site.type(0)) {
            case DataType.Bool _ -> graph.select(site.word(0), graph.constant(1L), graph.constant(0L));
            case DataType.Floating _ -> site.call(Hashes.class, "keyBits", site.word(0));
            case DataType.Int type ->
                ArithmeticFunctions.wrap(site, new DataType.Int(type.bits(), false), site.word(0));
            case DataType.Days _ -> site.call(Integers.class, "wrap", site.word(0), Integer.SIZE, false);
            default -> site.word(0);
        };
    }
}
