package io.broadhead.property.window;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.Expr;
import io.broadhead.property.generate.Dice;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An expression of integers, beside what it means as plain operations on one group's lists.
///
/// @param meaning its values, given the group's columns
record Chain(Expr expr, Function<Map<String, List<Long>>, List<Long>> meaning) {
    private static final Comparator<Long> ASCENDING = Comparator.nullsLast(Comparator.naturalOrder());

    static Chain column(String name) {
        return new Chain(col(name), group -> group.get(name));
    }

    private Chain then(Expr next, UnaryOperator<List<Long>> change) {
        return new Chain(next, meaning.andThen(change));
    }

    static Chain draw(Dice dice, int steps) {
        if (steps == 0) {
            return column(dice.pick(List.of("x", "y")));
        }
        Chain chain = draw(dice, steps - 1);
        Expr self = chain.expr;
        int offset = dice.between(-4, 3);
        int count = dice.between(0, 5);
        return switch (dice.between(1, 12)) {
            case 1 ->
                chain.then(
                        self.filter(self.gt(count)),
                        values -> values.stream()
                                .filter(value -> value != null && value > count)
                                .toList());
            case 2 ->
                chain.then(
                        self.dropNulls(),
                        values -> values.stream().filter(Objects::nonNull).toList());
            case 3 ->
                chain.then(self.unique(), values -> values.stream().distinct().toList());
            case 4 -> chain.then(self.reverse(), List::reversed);
            case 5 ->
                chain.then(
                        self.sort(), values -> values.stream().sorted(ASCENDING).toList());
            case 6 ->
                chain.then(
                        self.sortBy(self.gt(count)),
                        values -> values.stream()
                                .sorted(Comparator.comparingInt(
                                        (Long value) -> value == null ? 2 : value > count ? 1 : 0))
                                .toList());
            case 7 ->
                chain.then(self.slice(offset, count), values -> {
                    int start = offset < 0 ? values.size() + offset : offset;
                    return values.subList(
                            Math.clamp(start, 0, values.size()), Math.clamp(start + count, 0, values.size()));
                });
            case 8 ->
                chain.then(
                        self.topK(count),
                        values -> values.stream()
                                .sorted(Comparator.nullsLast(Comparator.<Long>reverseOrder()))
                                .limit(count)
                                .toList());
            case 9 ->
                chain.then(
                        self.cumSum(),
                        values -> each(values, i -> values.get(i) == null ? null : sum(values.subList(0, i + 1))));
            case 10 ->
                chain.then(
                        self.shift(offset),
                        values -> each(
                                values,
                                i -> i - offset < 0 || i - offset >= values.size() ? null : values.get(i - offset)));
            case 11 ->
                chain.then(self.sub(self.sum()), values -> each(values, i -> difference(values.get(i), sum(values))));
            default ->
                chain.then(
                        self.sub(self.reverse()),
                        values -> each(
                                values,
                                i -> difference(values.get(i), values.reversed().get(i))));
        };
    }

    /// An aggregate of this, as a list of its one value.
    Chain reduced(Dice dice) {
        return switch (dice.between(1, 4)) {
            case 1 -> then(expr.sum(), values -> Collections.singletonList(sum(values)));
            case 2 -> then(expr.len(), values -> List.of((long) values.size()));
            case 3 ->
                then(expr.first(), values -> Collections.singletonList(values.isEmpty() ? null : values.getFirst()));
            default ->
                then(expr.last(), values -> Collections.singletonList(values.isEmpty() ? null : values.getLast()));
        };
    }

    private static List<Long> each(List<Long> values, IntFunction<Long> value) {
        return IntStream.range(0, values.size()).mapToObj(value).toList();
    }

    private static @Nullable Long sum(List<Long> values) {
        return values.stream().filter(Objects::nonNull).reduce(Long::sum).orElse(null);
    }

    private static @Nullable Long difference(@Nullable Long a, @Nullable Long b) {
        return a == null || b == null ? null : a - b;
    }
}
