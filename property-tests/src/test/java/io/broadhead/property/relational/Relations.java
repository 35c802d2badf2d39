package io.broadhead.property.relational;

import io.broadhead.expr.Keep;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Dice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Draws relations over one pool. It keeps a rough count of their rows, so that no join explodes.
final class Relations {
    /// About how many values a column has that is not a fine key.
    private static final int COARSE_VALUES = 4;
    private static final int MOST_COLUMNS = 9;
    private static final int ATTEMPTS = 50;

    private final Dice dice;
    private final int size;
    private final int keys;
    private final Pool pool;
    private final List<String> keyNames;
    private final List<Relation> made = new ArrayList<>();
    private final Map<Relation, Double> rows = new HashMap<>();

    /// @param size the most rows in a table
    Relations(int size, Dice dice) {
        this.dice = dice;
        this.size = size;
        this.keys = size < 100 ? 0 : Math.min(100_000, size * dice.between(2, 6) / 4);
        this.pool = new Pool(keys, dice);
        this.keyNames = Stream.of(Kind.NUMBER, Kind.STRING, Kind.TIME)
                .filter(kind -> kind == Kind.NUMBER || dice.oneIn(2))
                .map(kind -> kind.column(0))
                .toList();
    }

    Relation table() {
        List<String> others = dice.several(1, 3, () -> dice.pick(List.of("n1", "n1", "n2", "s1", "s1", "t1", "b1")));
        List<String> names =
                Stream.concat(keyNames.stream(), others.stream()).distinct().toList();
        int count = dice.oneIn(40)
                ? 0
                : keys > 0 && dice.oneIn(3) ? dice.between(1, size / 10) : dice.between(size / 3, size);
        return add(new Source("table" + made.size(), pool.table(names, count)), count);
    }

    /// A new table or, for a shared subplan, something drawn before; and perhaps a step on it.
    Relation other() {
        Relation start = !made.isEmpty() && dice.oneIn(4) ? dice.pick(made) : table();
        return dice.oneIn(2) ? start : dice.oneIn(8) ? join(start, table()) : step(start);
    }

    /// Any operator but a join.
    Relation step(Relation input) {
        return retrying(() -> switch (dice.between(1, 23)) {
            case 1, 2, 3, 4, 5, 6 -> filter(input);
            case 7, 8, 9 -> select(input);
            case 10, 11 -> group(input);
            case 12 -> sort(input);
            case 13, 14 -> slice(dice.oneIn(2) ? sort(input) : input, dice.pick(List.of(1, 3, size / 2, size)));
            case 15 -> concat(input);
            case 16, 17 -> window(input);
            case 18, 19 -> unique(input);
            case 20 ->
                settled(dice.oneIn(2) ? new Reverse() : new RowIndex(Kind.NUMBER.column(made.size() + 4)), input);
            case 21 -> unpivot(input);
            case 22 -> regroup(input);
            default -> dice.oneIn(2) ? concat(input) : add(new Unordered(), rows.get(input), input);
        });
    }

    Relation filter(Relation input) {
        return retrying(() -> add(new Filter(formulas(input.schema()).condition()), rows.get(input), input));
    }

    private Relation select(Relation input) {
        Formulas formulas = formulas(input.schema());
        Map<String, Formula> outputs = new LinkedHashMap<>();
        for (String name : input.schema().names()) {
            if (keyNames.contains(name) || (outputs.size() < MOST_COLUMNS / 2 && !dice.oneIn(4))) {
                outputs.put(name, Formula.column(name));
            }
        }
        for (String from : dice.several(1, 2, formulas::column)) {
            if (Kind.isFine(from) && dice.oneIn(2)) {
                outputs.put(Kind.of(from).column(0), dice.oneIn(2) ? formulas.shifted(from) : Formula.column(from));
            } else {
                outputs.put(Kind.of(from).column(dice.between(1, 2)), formulas.value(from));
            }
        }
        return add(
                new Select(outputs.entrySet().stream()
                        .map(entry -> new Select.Output(entry.getKey(), entry.getValue()))
                        .toList()),
                rows.get(input),
                input);
    }

    private Relation group(Relation input) {
        Formulas formulas = formulas(input.schema());
        // A fine key may identify the row that the text beside it comes from.
        Stream<String> drawn = dice.oneIn(3)
                ? input.schema().names().stream().filter(name -> Kind.isFine(name) || Kind.of(name) == Kind.STRING)
                : dice.several(dice.oneIn(8) ? 0 : 1, 2, formulas::column).stream();
        List<String> by = drawn.distinct().toList();
        List<Group.Total> totals = new ArrayList<>();
        for (String column : dice.several(1, 3, formulas::column)) {
            Group.Reduction reduction = dice.pick(List.of(Group.Reduction.values()));
            totals.add(new Group.Total(
                    (reduction.keepsKind() ? Kind.of(column) : Kind.NUMBER).column(dice.between(1, 4)),
                    reduction,
                    column));
        }
        return settled(new Group(by, totals), input);
    }

    private Relation window(Relation input) {
        Formulas formulas = formulas(input.schema());
        Window.Function function = dice.pick(List.of(Window.Function.values()));
        String column = formulas.column();
        String name = (function.keepsKind() ? Kind.of(column) : Kind.NUMBER).column(dice.between(1, 3));
        Window window = new Window(
                name,
                function,
                column,
                dice.several(0, 2, formulas::column).stream().distinct().toList());
        return settled(window, input);
    }

    private Relation unpivot(Relation input) {
        Formulas formulas = formulas(input.schema());
        String first = formulas.column();
        List<String> on = Stream.of(first, formulas.like(first)).distinct().toList();
        List<String> index = input.schema().names().stream()
                .filter(name -> !on.contains(name))
                .toList();
        Unpivot unpivot =
                new Unpivot(on, index, Kind.STRING.column(3), Kind.of(first).column(4));
        return add(unpivot, on.size() * rows.get(input), input);
    }

    private Relation regroup(Relation input) {
        Formulas formulas = formulas(input.schema());
        return settled(new Regroup(formulas.column(), formulas.column(), dice.between(1, 3)), input);
    }

    private Relation unique(Relation input) {
        List<String> subset = dice.oneIn(5)
                ? input.schema().names()
                : dice.several(1, 3, formulas(input.schema())::column).stream()
                        .distinct()
                        .toList();
        return settled(new Unique(dice.pick(List.of(Keep.FIRST, Keep.LAST, Keep.NONE)), subset), input);
    }

    /// The operator on its input, which is sorted first if the rows of the result depend on an order that it lacks.
    private Relation settled(Operator operator, Relation input) {
        return add(operator, rows.get(input), operator.isSettledBy(List.of(input)) ? input : sort(input));
    }

    private Relation sort(Relation input) {
        Stream<String> first = dice.several(1, 2, formulas(input.schema())::column).stream();
        Stream<String> columns = input.isOrdered() ? first : Stream.concat(first, input.schema().names().stream());
        return add(
                new Sort(columns.distinct()
                        .map(name -> new Sort.Key(name, dice.oneIn(2), dice.oneIn(3)))
                        .toList()),
                rows.get(input),
                input);
    }

    private Relation inOrder(Relation input) {
        return input.isOrdered() ? input : sort(input);
    }

    private Relation slice(Relation input, int count) {
        return add(
                new Slice(dice.oneIn(2) ? dice.between(-1 - size / 4, 1 + size / 10) : 0, count),
                Math.min(count, rows.get(input)),
                inOrder(input));
    }

    private Relation concat(Relation input) {
        Concat.How how = dice.pick(List.of(Concat.How.values()));
        Relation other = switch (how) {
            case VERTICAL -> dice.oneIn(2) ? filter(input) : sort(input);
            case DIAGONAL -> dice.oneIn(2) ? select(input) : renamed(other());
            case HORIZONTAL -> inOrder(renamed(other()));
        };
        Relation first = how == Concat.How.HORIZONTAL ? inOrder(input) : input;
        double count = rows.get(input) + rows.get(other);
        return dice.oneIn(2) ? add(new Concat(how), count, first, other) : add(new Concat(how), count, other, first);
    }

    private Relation renamed(Relation input) {
        String suffix = "_" + made.size();
        return add(
                new Select(input.schema().names().stream()
                        .limit(3)
                        .map(name -> new Select.Output(name + suffix, Formula.column(name)))
                        .toList()),
                rows.get(input),
                input);
    }

    Relation join(Relation left, Relation right) {
        return retrying(
                () -> join(left, right, dice.oneIn(3) ? Joined.How.INNER : dice.pick(List.of(Joined.How.values())), 1));
    }

    /// An inner join that is mostly on one key and no more, so that rows are left after several.
    Relation innerJoin(Relation left, Relation right) {
        return retrying(() -> join(left, right, Joined.How.INNER, 4));
    }

    /// @param rarity by how much to lower the chances of anything but one key
    private Relation join(Relation wide, Relation any, Joined.How how, int rarity) {
        Relation left = wide.schema().size() > MOST_COLUMNS ? select(wide) : wide;
        List<Pairing.Key> on = new ArrayList<>();
        double values = 1;
        int wanted = how == Joined.How.CROSS ? 0 : dice.oneIn(2 * rarity) ? dice.pick(List.of(0, 2, 2, 3)) : 1;
        for (int key = 0; key < wanted; key++) {
            Optional<List<String>> pair = pair(left.schema(), any.schema(), keys > 0 && on.isEmpty());
            if (pair.orElse(null) instanceof List<String> names) {
                on.add(new Pairing.Key(key(left, names.getFirst()), key(any, names.getLast())));
                values = Math.max(
                        values, names.stream().allMatch(Kind::isFine) && keys > 0 ? keys / 2.0 : COARSE_VALUES);
            }
        }
        Relation right = affordable(left, any, values);
        String suffix = suffix(left, right);
        Optional<Formula> condition = how != Joined.How.CROSS && (on.isEmpty() || dice.oneIn(4 * rarity))
                ? Optional.of(condition(new Pairing(left.schema(), right.schema(), on, suffix)))
                : Optional.empty();
        double pairs = rows.get(left) * rows.get(right) / values;
        double count = how.givesPairs() ? Math.max(pairs, Math.max(rows.get(left), rows.get(right))) : rows.get(left);
        return add(new Joined(how, on, condition, suffix, dice.oneIn(3)), count, left, right);
    }

    /// An as-of join if the sides have a column to run along, and else another join.
    Relation asOf(Relation left, Relation any) {
        List<String> shared =
                left.schema().names().stream().filter(any.schema()::contains).toList();
        List<String> times = shared.stream()
                .filter(name -> Kind.of(name) == Kind.TIME || Kind.of(name) == Kind.NUMBER)
                .toList();
        return retrying(() -> {
            if (times.isEmpty() || dice.oneIn(ATTEMPTS / 5)) {
                return join(left, any);
            }
            String time = dice.pick(times);
            List<String> by = shared.stream()
                    .filter(name -> !name.equals(time) && dice.oneIn(keys > 0 ? 2 : 4))
                    .toList();
            Relation right =
                    inOrder(affordable(left, any, keys > 0 && by.stream().anyMatch(Kind::isFine) ? keys : 50));
            long unit = Kind.of(time) == Kind.TIME
                    ? dice.pick(List.of(Duration.ofSeconds(1), Duration.ofHours(12), Duration.ofDays(1)))
                            .toNanos()
                    : 1;
            OptionalLong tolerance = dice.oneIn(3) ? OptionalLong.of(unit * dice.between(0, 2)) : OptionalLong.empty();
            AsOfJoined.Direction direction = dice.pick(List.of(AsOfJoined.Direction.values()));
            return add(
                    new AsOfJoined(time, by, direction, tolerance, !dice.oneIn(3), suffix(left, right)),
                    rows.get(left),
                    left,
                    right);
        });
    }

    /// The right side, cut short if pairs that agree on one of so many values would be too many.
    private Relation affordable(Relation left, Relation right, double values) {
        double most = Math.max(5000, 5 * size) * values / Math.max(1, rows.get(left));
        return rows.get(right) <= most ? right : slice(right, Math.max(1, (int) most));
    }

    /// A column of each side, of one kind and mostly of one name.
    private Optional<List<String>> pair(Schema left, Schema right, boolean fine) {
        boolean alike = dice.oneIn(2);
        List<List<String>> pairs = left.names().stream()
                .flatMap(a -> right.names().stream()
                        .filter(b -> Kind.of(a) == Kind.of(b))
                        .map(b -> List.of(a, b)))
                .filter(names -> keys == 0 || names.stream().allMatch(name -> Kind.isFine(name) == fine))
                .toList();
        List<List<String>> named = pairs.stream()
                .filter(names -> names.getFirst().equals(names.getLast()))
                .toList();
        return pairs.isEmpty() ? Optional.empty() : Optional.of(dice.pick(alike && !named.isEmpty() ? named : pairs));
    }

    private Formula key(Relation side, String column) {
        Formulas formulas = formulas(side.schema());
        return !dice.oneIn(8) ? Formula.column(column) : keys > 0 ? formulas.shifted(column) : formulas.value(column);
    }

    /// Mostly inequalities between the sides.
    private Formula condition(Pairing pairing) {
        Schema both = pairing.scope().schema();
        List<String> names = both.names();
        Schema right = both.select(names.subList(Math.min(pairing.left().size(), names.size() - 1), names.size()));
        Formulas formulas = formulas(both);
        Supplier<Formula> part = () -> pair(pairing.left(), right, dice.oneIn(2))
                .filter(_ -> !dice.oneIn(3))
                .map(pair -> formulas.comparison(pair.getFirst(), pair.getLast()))
                .orElseGet(formulas::condition);
        return dice.oneIn(3)
                ? Formula.of(dice.oneIn(4) ? Formula.Op.OR : Formula.Op.AND, part.get(), part.get())
                : part.get();
    }

    private String suffix(Relation left, Relation right) {
        boolean taken = Stream.of(left, right)
                .flatMap(side -> side.schema().names().stream())
                .anyMatch(name -> name.endsWith("_right"));
        return taken ? "_" + made.size() : "_right";
    }

    private Formulas formulas(Schema schema) {
        return new Formulas(schema, pool, dice);
    }

    private Relation add(Operator operator, double count, Relation... inputs) {
        Relation relation = new Relation(operator, List.of(inputs));
        made.add(relation);
        rows.put(relation, count);
        return relation;
    }

    /// Some draws are rightly refused, such as a name given twice, or u64 and i64 in one column.
    private Relation retrying(Supplier<Relation> draw) {
        return Stream.generate(() -> Relation.attempt(draw))
                .limit(ATTEMPTS)
                .flatMap(Optional::stream)
                .findFirst()
                .orElseGet(draw);
    }
}
