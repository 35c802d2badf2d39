package io.broadhead.property.relational;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// A join by keys, by a condition, by both or by neither.
record Joined(Joined.How how, List<Pairing.Key> keys, Optional<Formula> condition, String suffix, boolean maintainOrder)
        implements Operator {
    enum How {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        CROSS;

        Join join() {
            return switch (this) {
                case INNER -> Join.inner();
                case LEFT -> Join.left();
                case RIGHT -> Join.right();
                case FULL -> Join.full();
                case SEMI -> Join.semi();
                case ANTI -> Join.anti();
                case CROSS -> Join.cross();
            };
        }

        boolean givesPairs() {
            return this != SEMI && this != ANTI;
        }
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        Join keyed = Pairing.on(how.join(), keys).suffix(suffix);
        Join join = condition.map(test -> keyed.where(test.expr())).orElse(keyed);
        return inputs.getFirst().join(inputs.getLast(), maintainOrder ? join.maintainOrder() : join);
    }

    @Override
    public String sql(List<Input> inputs) {
        Pairing pairing = pairing(inputs);
        String from = " FROM %s l %s JOIN %s r ON %s AND %s"
                .formatted(
                        inputs.getFirst().table(),
                        how == How.CROSS ? "" : how,
                        inputs.getLast().table(),
                        pairing.equalKeys(),
                        condition.map(test -> pairing.scope().sql(test)).orElse("true"));
        if (!how.givesPairs()) {
            return "SELECT l.*" + from;
        }
        String order = how == How.RIGHT ? "r._p, l._p" : "l._p NULLS LAST, r._p";
        return Pairing.select(filled(pairing)) + ", row_number() OVER (ORDER BY " + order + ") AS _p" + from;
    }

    /// A right or full join fills a left key that is a column from the first right column that it is paired
    /// with.
    private Scope filled(Pairing pairing) {
        Scope pairs = pairing.scope();
        Map<String, String> columns = new HashMap<>(pairs.columns());
        for (Pairing.Key key : how == How.RIGHT || how == How.FULL ? keys.reversed() : List.<Pairing.Key>of()) {
            if (key.left().name().orElse(null) instanceof String left
                    && key.right().name().orElse(null) instanceof String right) {
                Scope both = new Scope(
                        Schema.of(
                                List.of("a", "b"),
                                List.of(
                                        pairing.left().dtype(left),
                                        pairing.right().dtype(right))),
                        Map.of("a", "l." + left, "b", "r." + right));
                columns.put(left, both.sql(Formula.of(Formula.Op.COALESCE, Formula.column("a"), Formula.column("b"))));
            }
        }
        return new Scope(pairs.schema(), columns);
    }

    @Override
    public Stream<String> failing(List<Input> inputs) {
        Pairing pairing = pairing(inputs);
        Stream<String> ofKeys = Stream.of(
                inputs.getFirst().failing(keys.stream().map(Pairing.Key::left).toList()),
                inputs.getLast().failing(keys.stream().map(Pairing.Key::right).toList()));
        return Stream.concat(
                ofKeys,
                condition.stream()
                        .map(test -> "SELECT 1 FROM %s l JOIN %s r ON %s WHERE %s"
                                .formatted(
                                        inputs.getFirst().table(),
                                        inputs.getLast().table(),
                                        pairing.equalKeys(),
                                        pairing.scope().fails(test))));
    }

    private Pairing pairing(List<Input> inputs) {
        return new Pairing(inputs.getFirst().schema(), inputs.getLast().schema(), keys, suffix);
    }

    @Override
    public boolean isOrdered(List<Relation> inputs) {
        return inputs.getFirst().isOrdered()
                && (!how.givesPairs() || (inputs.getLast().isOrdered() && (maintainOrder || how == How.LEFT)));
    }

    @Override
    public Stream<Operator> simpler() {
        Stream<Operator> byKeys = Stream.concat(Lists.shorter(keys, 1), Lists.varied(keys, Pairing.Key::simpler))
                .map(fewer -> new Joined(how, fewer, condition, suffix, maintainOrder));
        Stream<Optional<Formula>> conditions = condition.stream()
                .flatMap(test -> Stream.concat(
                        Stream.of(Optional.empty()), test.simpler().map(Optional::of)));
        return Stream.concat(conditions.map(other -> new Joined(how, keys, other, suffix, maintainOrder)), byKeys);
    }

    @Override
    public String label() {
        return how
                + (keys.isEmpty() && how != How.CROSS
                        ? " without keys"
                        : condition.isPresent() ? " with a condition" : "");
    }
}
