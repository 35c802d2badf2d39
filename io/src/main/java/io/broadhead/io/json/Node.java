package io.broadhead.io.json;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The values that a block has at one place in its rows, such as those of one key.
///
/// Each value is an *entry*: a span of the text, which is empty for `null`, and its *owner*, which is the entry of the
/// object or array around it. A missing member has no entry, so sparse rows take no more room than they have values.
final class Node {
    /// The entry of a missing value.
    static final int NONE = -1;

    private static final int FEWEST_ENTRIES = 16;

    final String path;

    /// Whether values are noted, or only checked.
    final boolean kept;

    /// What came first in the last of its objects, and what followed it as a member.
    final Lead opening = new Lead();
    final Lead following = new Lead();

    final Map<String, Node> members = new HashMap<>();

    @Nullable
    Node element;

    /// What objects and arrays here are taken apart for.
    Role role = Role.WHOLE;

    /// How many objects and arrays lie around its values, apart from the row.
    int depth;

    enum Role {
        WHOLE,
        STRUCT,
        LIST,
        MAP,
        UNKNOWN
    }

    private final MemoryBudget memory;

    /// For each entry its span, and then its [short number][ShortNumbers] above its owner.
    private long[] words = {};

    private int size;
    private int lastOwner = NONE;

    Node(String path, boolean kept, MemoryBudget memory) {
        this.path = path;
        this.kept = kept;
        this.memory = memory;
    }

    void clear() {
        size = 0;
        lastOwner = NONE;
    }

    int size() {
        return size;
    }

    long span(int entry) {
        return words[2 * entry];
    }

    int number(int entry) {
        return entry == NONE ? ShortNumbers.NONE : (int) (words[2 * entry + 1] >> Integer.SIZE);
    }

    private int owner(int entry) {
        return (int) words[2 * entry + 1];
    }

    Node member(String name) {
        return requireNonNull(members.get(name));
    }

    Node element() {
        return requireNonNull(element);
    }

    boolean hasValueIn(int owner) {
        return lastOwner == owner;
    }

    void add(int owner, int start, int end) {

        if (kept) {
            if (2 * size == words.length) {
                grow();
            }
            put(owner, start, end, ShortNumbers.NONE);
        }
    }

    /// Adds a member's value, unless the object has one already or that needs more room.
    boolean tryAdd(int owner, int start, int end, int number) {
        if (2 * size == words.length || hasValueIn(owner)) {
            return !kept;
        }
        put(owner, start, end, number);
        return true;
    }

    private void put(int owner, int start, int end, int number) {
        long[] room = words;
        int entry = size;
        room[2 * entry] = Vec.span(start, end - start);
        room[2 * entry + 1] = (long) number << Integer.SIZE | owner;
        lastOwner = owner;
        size = entry + 1;
    }

    /// Sizes are no powers of two, so that the nodes of a row do not all write to one set of the cache.
    private void grow() {
        int length = 2 * (size + size / 2 + FEWEST_ENTRIES);
        memory.reserve((long) Long.BYTES * (length - words.length));
        words = Arrays.copyOf(words, length);
    }

    /// The spans of some entries, with an empty one for [#NONE].
    void spans(int[] entries, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = entries[i] == NONE ? 0 : span(entries[i]);
        }
    }

    /// This member's entries in some of `parent`'s, which increase where they are not [#NONE].
    ///
    /// @param room takes the result, unless that is `objects` itself
    int[] entriesIn(Node parent, int[] objects, int count, int[] room) {
        if (parent.size == 0 || (size >= parent.size && owner(parent.size - 1) == parent.size - 1)) {
            return objects;
        }
        for (int i = 0, entry = 0; i < count; i++) {
            entry = firstOf(objects[i], entry);
            room[i] = entry < size && owner(entry) == objects[i] ? entry : NONE;
        }
        return room;
    }

    /// The first entry from `from` on whose owner is not below this one. It is quickest where that is near.
    int firstOf(int owner, int from) {
        int entry = from;
        for (int step = 1; entry < size && owner(entry) < owner; ) {
            boolean leaps = entry + step < size && owner(entry + step) < owner;
            entry += leaps ? step : 1;
            step = leaps ? 2 * step : 1;
        }
        return entry;
    }
}
