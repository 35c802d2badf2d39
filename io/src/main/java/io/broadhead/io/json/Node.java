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
    private long[] spans = {};
    private int[] owners = {};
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
        return spans[entry];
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
            int entry = size;
            if (entry == spans.length) {
                grow();
            }
            spans[entry] = Vec.span(start, end - start);
            owners[entry] = owner;
            lastOwner = owner;
            size = entry + 1;
        }
    }

    private void grow() {
        int capacity = Math.max(FEWEST_ENTRIES, 2 * size);
        memory.reserve((long) (Long.BYTES + Integer.BYTES) * (capacity - size));
        spans = Arrays.copyOf(spans, capacity);
        owners = Arrays.copyOf(owners, capacity);
    }

    /// The spans of some entries, with an empty one for [#NONE].
    void spans(int[] entries, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = entries[i] == NONE ? 0 : spans[entries[i]];
        }
    }

    /// This member's entries in some of `parent`'s, which increase where they are not [#NONE].
    ///
    /// @param room takes the result, unless that is `objects` itself
    int[] entriesIn(Node parent, int[] objects, int count, int[] room) {
        if (parent.size == 0 || (size >= parent.size && owners[parent.size - 1] == parent.size - 1)) {
            return objects;
        }
        for (int i = 0, entry = 0; i < count; i++) {
            entry = firstOf(objects[i], entry);
            room[i] = entry < size && owners[entry] == objects[i] ? entry : NONE;
        }
        return room;
    }

    /// The first entry from `from` on whose owner is not below this one. It is quickest where that is near.
    int firstOf(int owner, int from) {
        int entry = from;
        for (int step = 1; entry < size && owners[entry] < owner; ) {
            boolean leaps = entry + step < size && owners[entry + step] < owner;
            entry += leaps ? step : 1;
            step = leaps ? 2 * step : 1;
        }
        return entry;
    }
}
