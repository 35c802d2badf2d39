package io.broadhead.property.generate;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Draws from jqwik's seeded source of randomness.
public record Dice(Random random) {
    public boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    /// Both ends are included.
    public int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    BigInteger bits(int count) {
        return new BigInteger(count, random);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public <T> List<T> several(int fewest, int most, Supplier<T> draw) {
        return Stream.generate(draw).limit(between(fewest, most)).toList();
    }
}
