package io.broadhead.expr.text;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// Keeps what was lately prepared from literals, which is asked for again each time that a term is lowered.
public final class Recent<K, V> {
    private static final int MOST = 128;

    private final Map<K, V> kept = new ConcurrentHashMap<>();
    private final Function<K, V> prepare;

    public Recent(Function<K, V> prepare) {
        this.prepare = prepare;
    }

    public V get(K key) {
        if (kept.size() > MOST) {
            kept.clear();
        }
        return kept.computeIfAbsent(key, prepare);
    }
}
