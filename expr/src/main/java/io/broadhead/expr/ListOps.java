package io.broadhead.expr;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The methods on each row's list, reached through `list()`. A null list gives null, and a negative index counts from
/// the end. Indices, counts and values may be expressions.
///
/// @param <T> `Expr` or `Series`
public interface ListOps<T> extends ListAggregateOps<T>, ListPickOps<T> {
    /// The element at an index. It raises where there is none.
    default T get(Object index) {
        return get(index, false);
    }

    /// The element at an index, or null where there is none if that is asked for.
    default T get(Object index, boolean nullOnOutOfBounds) {
        return call(nullOnOutOfBounds ? "list_element" : "list_get", index);
    }

    /// The first element, or null for an empty list.
    default T first() {
        return get(0, true);
    }

    /// The last element, or null for an empty list.
    default T last() {
        return get(-1, true);
    }

    /// The list that an expression of [Exprs#element] gives. Aggregates, ranks and windows work within each list, and a
    /// named column has the value of the list's row.
    ///
    /// ```java
    /// col("a").list().eval(element().mul(2));                  // [1, 3] -> [2, 6]
    /// col("a").list().eval(element().sub(element().mean()));   // [1, 3] -> [-1.0, 1.0]
    /// ```
    default T eval(Expr each) {
        return pipe(new Compound.PerElement(each, false)::of);
    }

    /// The elements for which a condition on [Exprs#element] is true.
    default T filter(Expr condition) {
        return eval(Exprs.element().filter(condition));
    }

    /// The elements that are not null.
    default T dropNulls() {
        return eval(Exprs.element().dropNulls());
    }

    /// Each element less the one before it: `[1, 4, 9]` gives `[null, 3, 5]`.
    default T diff() {
        return diff(1);
    }

    /// Each element less the one `n` places before it.
    default T diff(long n) {
        return eval(Exprs.element().diff(n));
    }

    /// These elements, and then those of other lists or single values. Here a `String` is a literal.
    default T concat(@Nullable Object... others) {
        return call("concat_list", others);
    }

    /// The elements of each list's lists, one after another: `[[1, 2], null, [3]]` gives `[1, 2, 3]`.
    default T flattenInner() {
        return call("list_flatten_inner");
    }

    /// Each list's values, from any depth, as fixed lists of these sizes. The first counts the list's own elements, and
    /// may be -1 for as many as it takes: `reshape(-1, 2)` of `[1, 2, 3, 4]` gives `[[1, 2], [3, 4]]`.
    default T reshape(long... sizes) {
        return call("list_reshape", Arrays.stream(sizes).boxed().toArray());
    }

    /// A plain list, whatever the layout was.
    default T toList() {
        return call("list_to_list");
    }

    /// A fixed list. It raises where the number of elements is not `width`.
    default T toArray(int width) {
        return call(new Compound.Call("list_to_array").with("width", width));
    }

    /// A struct of the first elements under these names, with nulls for those that a list lacks. With no names, a fixed
    /// list gives `field_0`, `field_1` and so on.
    default T toStruct(String... names) {
        return call("list_to_struct", (Object[]) names);
    }

    /// A row for each element of each list, in order.
    default T flatten() {
        return pipe(WindowFunction.LIST_FLATTEN.head()::of);
    }

    /// As [#flatten], with one null for each list that is empty or null.
    default T explode() {
        return pipe(Expr::explode);
    }

    /// For each row of [#flatten], the i64 index of its list: `[[a, b], [], [c]]` gives `[0, 0, 2]`.
    default T parentIndices() {
        return pipe(WindowFunction.LIST_PARENT_INDICES.head()::of);
    }
}
