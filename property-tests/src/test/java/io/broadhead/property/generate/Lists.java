package io.broadhead.property.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes a list simpler by one element.
public final class Lists {
    private Lists() {}

    static <T> List<T> without(List<T> list, int index) {
        List<T> copy = new ArrayList<>(list);
        copy.remove(index);
        return copy;
    }

    /// The list without each element in turn, as long as `fewest` are left.
    public static <T> Stream<List<T>> shorter(List<T> list, int fewest) {
        return IntStream.range(0, list.size() > fewest ? list.size() : 0).mapToObj(i -> without(list, i));
    }

    /// The list with each element in turn replaced by each of its simpler forms.
    public static <T> Stream<List<T>> varied(List<T> list, Function<T, Stream<T>> simpler) {
        return IntStream.range(0, list.size())
                .boxed()
                .flatMap(i -> simpler.apply(list.get(i)).map(element -> {
                    List<T> copy = new ArrayList<>(list);
                    copy.set(i, element);
                    return copy;
                }));
    }
}
