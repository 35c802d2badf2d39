package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Lookups;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.scalar.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Flat values in a form that a kernel searches in constant time, whatever they are.
///
/// Each has a 64-bit key. Keys that lie close together index a bitmap or an array. Others lie in one of two slots of a
/// cuckoo table. A string of over seven bytes, or a value of two words, has a fingerprint for a key, and the one member
/// with that fingerprint is then compared with it.
///
/// @param slots its header is the [Layout], and then the least key and the size of the range, or the seed and the mask
/// @param members a [ValueTable] where keys are fingerprints, and otherwise empty
@SuppressWarnings("ArrayRecordComponent") // Kernels take the arrays themselves, and tables are never compared.
record MemberTable(byte[] slots, byte[] members) {
    private static final int SMALL_TABLE_BYTES = 16 << 10;
    private static final int MOST_EVICTIONS = 200;
    private static final int SEEDS_PER_SIZE = 4;

    private enum Layout {
        BITMAP("inBitmap"),
        RANGE("positionInRange"),
        KEYS("inSlots"),
        POSITIONS("positionInSlots");

        final String body;

        Layout(String body) {
            this.body = body;
        }
    }

    /// A table for [#contains] alone. `values` are boxed as [Scalar] describes, and nulls among them are passed over.
    static MemberTable ofSet(DataType type, List<@Nullable Object> values) {
        return of(type, values, false);
    }

    /// A table that also knows where each value first appears.
    static MemberTable ofList(DataType type, List<@Nullable Object> values) {
        return of(type, values, true);
    }

    private static MemberTable of(DataType type, List<@Nullable Object> values, boolean positional) {
        int[] positions = IntStream.range(0, values.size())
                .filter(i -> values.get(i) != null)
                .toArray();
        List<Object> present = values.stream().filter(Objects::nonNull).toList();
        List<byte[]> texts =
                Spans.hold(type) ? present.stream().map(Spans::bytes).toList() : List.of();
        boolean exact =
                Lane.of(type).size() != 2 && texts.stream().allMatch(text -> text.length <= Lookups.LONGEST_PACKED);
        long[] keys = new long[positions.length];
        for (int attempt = 0; ; attempt++) {
            long seed = new SplittableRandom(attempt).nextLong() | 1;
            Arrays.setAll(
                    keys, i -> texts.isEmpty() ? key(type, present.get(i), seed) : key(texts.get(i), exact, seed));
            if ((exact || keys.length == 0) && inRange(keys, positions, positional) instanceof byte[] slots) {
                return new MemberTable(slots, exact ? new byte[0] : ValueTable.of(type, values));
            }
            int[] owners = new int[Integer.highestOneBit(keys.length * 5) << (attempt / SEEDS_PER_SIZE)];
            if (IntStream.range(0, keys.length).allMatch(i -> insert(owners, keys, i, seed, exact ? null : present))) {
                return new MemberTable(
                        inSlots(owners, keys, positional || !exact ? positions : null, seed),
                        exact ? new byte[0] : ValueTable.of(type, values));
            }
        }
    }

    private static long key(DataType type, Object value, long seed) {
        if (type instanceof DataType.Floating) {
            return Lookups.key(((Number) value).doubleValue());
        }
        long low = Words.low(type, value);
        return Lane.of(type).size() == 2 ? Lookups.fingerprint(low, Words.high(value), seed) : low;
    }

    private static long key(byte[] text, boolean packed, long seed) {
        return packed ? Lookups.packed(text, 0, text.length) : Lookups.fingerprint(text, 0, text.length, seed);
    }

    /// Null where the keys lie so far apart that slots take less room.
    private static byte @Nullable [] inRange(long[] keys, int[] positions, boolean positional) {
        long least = LongStream.of(keys).min().orElse(0);
        long span = LongStream.of(keys).max().orElse(0) - least;
        long room = Math.min(Math.max(SMALL_TABLE_BYTES, 32L * keys.length), Texts.LONGEST / 8);
        boolean bits = !positional && keys.length > 0;
        if (span < 0 || span >= (bits ? room * Byte.SIZE : room / Long.BYTES)) {
            return null;
        }
        long count = span + 1;
        byte[] bytes =
                headed(bits ? Layout.BITMAP : Layout.RANGE, least, count, bits ? count / 8 + 1 : 8 * (count + 1));
        ByteBuffer table = ValueTable.view(bytes);
        Arrays.fill(bytes, Lookups.HEADER, bytes.length, (byte) (bits ? 0 : -1));
        for (int i = keys.length - 1; i >= 0; i--) {
            int place = (int) (keys[i] - least);
            if (bits) {
                bytes[Lookups.HEADER + place / 8] |= (byte) (1 << (place % 8));
            } else {
                table.putLong(Lookups.HEADER + 8 * place, positions[i]);
            }
        }
        return bytes;
    }

    /// Gives a key a slot unless an equal one has one. It fails if the seed does not do.
    ///
    /// @param owners for each slot, its key's index plus one
    /// @param values what the keys are fingerprints of, if they are
    private static boolean insert(int[] owners, long[] keys, int index, long seed, @Nullable List<Object> values) {
        int mask = owners.length - 1;
        long hash = Lookups.mix(seed, keys[index]);
        for (int shift = 0; shift <= 32; shift += 32) {
            int other = owners[(int) (hash >>> shift) & mask] - 1;
            if (other >= 0 && keys[other] == keys[index]) {
                return values == null || values.get(other).equals(values.get(index));
            }
        }
        int homeless = index + 1;
        int slot = (int) hash & mask;
        for (int evictions = 0; evictions < MOST_EVICTIONS; evictions++) {
            int evicted = owners[slot];
            owners[slot] = homeless;
            if (evicted == 0) {
                return true;
            }
            homeless = evicted;
            long both = Lookups.mix(seed, keys[evicted - 1]);
            slot ^= (int) (both ^ (both >>> 32)) & mask;
        }
        return false;
    }

    private static byte[] inSlots(int[] owners, long[] keys, int @Nullable [] positions, long seed) {
        byte[] bytes = positions == null
                ? headed(Layout.KEYS, seed, owners.length - 1, 8L * owners.length)
                : headed(Layout.POSITIONS, seed, owners.length - 1, 16L * owners.length);
        ByteBuffer table = ValueTable.view(bytes).position(Lookups.HEADER);
        for (int owner : owners) {
            table.putLong(keys[Math.max(owner - 1, 0)]);
            if (positions != null) {
                table.putLong(owner == 0 ? 0 : positions[owner - 1] + 1);
            }
        }
        return bytes;
    }

    private static byte[] headed(Layout layout, long first, long second, long bytes) {
        byte[] table = ValueTable.allocate(Lookups.HEADER + bytes);
        ValueTable.view(table).putLong(layout.ordinal()).putLong(first).putLong(second);
        return table;
    }

    /// Whether a value that is not null is a member.
    Op contains(Site site, DataType type, Value value) {
        Op found = search(site, type, value);
        return found.lane() == Lane.BOOL ? found : site.graph().not(site.call(Integers.class, "less", found, 0L));
    }

    /// Where a value that is not null first appears, or -1. A table [of a set][#ofSet] may give a Boolean instead.
    Op search(Site site, DataType type, Value value) {
        Graph graph = site.graph();
        ByteBuffer header = ValueTable.view(slots);
        Layout layout = Layout.values()[(int) header.getLong()];
        Op first = graph.parameter(header.getLong());
        Op second = graph.parameter(header.getLong());
        Op key = members.length > 0 ? site.call(Lookups.class, "fingerprint", value, first) : key(site, value);
        Op found = site.call(Lookups.class, layout.body, graph.parameter(slots), key, first, second);
        if (members.length == 0) {
            return found;
        }
        Value member = ValueTable.read(site, type, members, found);
        Op same = Spans.hold(type)
                ? site.call(Strings.class, "equal", value, member)
                : graph.and(
                        site.call(Integers.class, "equal", value.word(), member.word()),
                        site.call(
                                Integers.class,
                                "equal",
                                value.words().getLast(),
                                member.words().getLast()));
        return graph.select(same, found, graph.constant(-1L));
    }

    private static Op key(Site site, Value value) {
        Graph graph = site.graph();
        return switch (value.word().lane()) {
            case BOOL -> graph.select(value.word(), graph.constant(1L), graph.constant(0L));
            case F32, F64 -> site.call(Lookups.class, "key", FloatFunctions.widened(site, value.word()));
            case BYTES -> site.call(Lookups.class, "packed", value);
            case I32, I64, OBJECT -> value.word();
        };
    }
}
