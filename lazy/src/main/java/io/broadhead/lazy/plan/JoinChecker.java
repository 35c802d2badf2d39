package io.broadhead.lazy.plan;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Validate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Types a join: its keys, and the names of its result.
final class JoinChecker {
    private final JoinSpec spec;
    private final Schema leftSchema;
    private final Schema rightSchema;

    /// The keys as they were written, with an as-of join's time first.
    private final List<Expr> leftOn = new ArrayList<>();

    private final List<Expr> rightOn = new ArrayList<>();
    private final List<Term> leftKeys;
    private final List<Term> rightKeys;

    /// What each of the right's columns is called within the join.
    private final Map<String, String> rightNames = new LinkedHashMap<>();

    private final Step left;
    private final Step right;

    private JoinChecker(JoinSpec spec, Step leftInput, Step rightInput) {
        this.spec = spec;
        this.leftSchema = leftInput.schema();
        this.rightSchema = rightInput.schema();
        if (spec.asOf() instanceof JoinSpec.AsOf asOf) {
            leftOn.add(asOf.left());
            rightOn.add(asOf.right());
        }
        leftOn.addAll(spec.leftOn());
        rightOn.addAll(spec.rightOn());
        RowScope leftRows = new RowScope(leftInput, "in a join key");
        RowScope rightRows = new RowScope(rightInput, "in a join key");
        this.leftKeys = leftOn.stream().map(leftRows::bind).toList();
        List<Term> unrenamed = rightOn.stream().map(rightRows::bind).toList();
        this.left = validated(
                leftRows.step(),
                leftKeys,
                "left",
                leftOn,
                spec.validate().symbol().startsWith("1"));
        Step rows = validated(
                rightRows.step(),
                unrenamed,
                "right",
                rightOn,
                spec.validate().symbol().endsWith("1"));
        nameRightColumns(rows.schema());
        this.right = Step.Project.unlessIdentity(
                rows,
                Output.all(rows.schema()).stream()
                        .map(column -> new Output(rightName(column.name()), column.term()))
                        .toList());
        this.rightKeys = unrenamed.stream()
                .map(key -> key.rewrite(term -> term instanceof Term.Column(String name, DataType type)
                        ? new Term.Column(rightName(name), type)
                        : term))
                .toList();
    }

    static Step check(JoinSpec spec, Step left, Step right) {
        if (spec.leftOn().size() != spec.rightOn().size()) {
            throw new InvalidQueryException("a join needs as many keys on the left as on the right, and got "
                    + spec.leftOn() + " and " + spec.rightOn());
        }
        boolean hasKeys = !spec.leftOn().isEmpty();
        if (spec.how() == JoinSpec.How.CROSS && hasKeys) {
            throw new InvalidQueryException("a cross join takes no keys, and got " + spec.leftOn());
        }
        if (!hasKeys && spec.validate() != JoinSpec.Cardinality.MANY_TO_MANY) {
            throw new InvalidQueryException("a join with no keys has nothing to validate");
        }
        if (!hasKeys && spec.condition() == null && spec.asOf() == null && spec.how() != JoinSpec.How.CROSS) {
            throw new InvalidQueryException(
                    "a join needs keys or a condition: use on(), leftOn() and rightOn(), or where()");
        }
        JoinChecker checker = new JoinChecker(spec, left, right);
        return Step.Project.unlessIdentity(
                spec.asOf() instanceof JoinSpec.AsOf asOf ? checker.asOf(asOf) : checker.join(), checker.outputs());
    }

    private Step validated(Step rows, List<Term> keys, String side, List<Expr> written, boolean unique) {
        if (!unique) {
            return rows;
        }
        List<Output> columns = new ArrayList<>(Output.all(rows.schema()));
        List<String> names = new ArrayList<>();
        for (Term key : keys) {
            names.add(Output.freshName("key", Output.schema(columns).names()));
            columns.add(new Output(names.getLast(), key));
        }
        String complaint = "the join is not " + spec.validate().symbol() + ": the " + side + " keys "
                + written.stream().map(JoinChecker::show).toList() + " repeat";
        return Step.Project.keeping(
                new Validate(new Step.Project(rows, columns), names, complaint),
                rows.schema().names());
    }

    private static String show(Expr key) {
        return key instanceof Expr.Col(String name) ? Quoting.quote(name) : key.toString();
    }

    /// A column that the result shows gets its final name. The others get any name that is free.
    private void nameRightColumns(Schema all) {
        Set<String> taken = new HashSet<>(left.schema().names());
        for (String name : shownRightColumns()) {
            String shown = shownName(name);
            boolean clashes = !shown.equals(name) && (leftSchema.contains(shown) || rightSchema.contains(shown));
            if (clashes && (givesPairs() || spec.condition() != null)) {
                throw new InvalidQueryException(
                        "the join would give two columns named " + Quoting.quote(shown) + ", since both sides have "
                                + Quoting.quote(name) + "; rename one, or choose another suffix()");
            }
        }
        for (String name : all.names()) {
            rightNames.put(name, Output.freshName(shownName(name), taken));
            taken.add(rightName(name));
        }
    }

    private List<String> shownRightColumns() {
        return rightSchema.names().stream()
                .filter(name -> IntStream.range(0, leftOn.size())
                        .noneMatch(k -> leftOn.get(k).equals(Exprs.col(name))
                                && rightOn.get(k).equals(Exprs.col(name))))
                .toList();
    }

    private String shownName(String rightColumn) {
        return leftSchema.contains(rightColumn) ? rightColumn + spec.suffix() : rightColumn;
    }

    private String rightName(String column) {
        return requireNonNull(rightNames.get(column));
    }

    private boolean givesPairs() {
        return spec.how() != JoinSpec.How.SEMI && spec.how() != JoinSpec.How.ANTI;
    }

    private List<Output> rightOutputs() {
        return shownRightColumns().stream()
                .map(name -> new Output(shownName(name), new Term.Column(rightName(name), rightSchema.dtype(name))))
                .toList();
    }

    private List<Output> outputs() {
        List<Output> outputs = new ArrayList<>(Output.all(leftSchema));
        boolean fills = spec.how() == JoinSpec.How.RIGHT || spec.how() == JoinSpec.How.FULL;
        for (int k = leftOn.size() - 1; fills && k >= 0; k--) {
            if (leftOn.get(k) instanceof Expr.Col(String name) && rightOn.get(k) instanceof Expr.Col) {
                outputs.set(leftSchema.indexOf(name), new Output(name, filled(k)));
            }
        }
        if (givesPairs()) {
            outputs.addAll(rightOutputs());
        }
        return outputs;
    }

    private Term filled(int k) {
        Term key = leftKeys.get(k);
        boolean alike = spec.how() == JoinSpec.How.RIGHT
                && key.type().equals(rightKeys.get(k).type())
                && Keys.isExact(key);
        return alike ? rightKeys.get(k) : naming(k, () -> Catalog.call("coalesce", key, rightKeys.get(k)));
    }

    private <T> T naming(int k, Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidQueryException e) {
            throw new InvalidQueryException(
                    "the join keys " + show(leftOn.get(k)) + " of "
                            + leftKeys.get(k).type() + " and " + show(rightOn.get(k)) + " of "
                            + rightKeys.get(k).type() + " have no type in common; cast one of them",
                    e);
        }
    }

    private List<JoinKey> keys(int first) {
        return IntStream.range(first, leftKeys.size())
                .mapToObj(k -> naming(k, () -> JoinKey.of(leftKeys.get(k), rightKeys.get(k))))
                .toList();
    }

    private Step join() {
        JoinStep.Kind kind = switch (spec.how()) {
            case INNER, CROSS -> JoinStep.Kind.INNER;
            case LEFT, RIGHT -> JoinStep.Kind.LEFT;
            case FULL -> JoinStep.Kind.FULL;
            case SEMI -> JoinStep.Kind.SEMI;
            case ANTI -> JoinStep.Kind.ANTI;
        };
        boolean ordered = spec.maintainOrder() || spec.how() == JoinSpec.How.LEFT || !kind.givesPairs();
        JoinStep join = new JoinStep(left, right, kind, keys(0), List.of(), ordered, false);
        if (spec.condition() instanceof Expr condition) {
            join = join.on(join.keys(), List.of(condition(condition, join)));
        }
        return spec.how() == JoinSpec.How.RIGHT ? join.swapped() : join;
    }

    private Term condition(Expr condition, JoinStep join) {
        List<Output> visible = Stream.concat(Output.all(leftSchema).stream(), rightOutputs().stream())
                .toList();
        Step.Project pairs = new Step.Project(join.withKind(JoinStep.Kind.INNER), visible);
        RowScope scope = new RowScope(pairs, "in a join's condition");
        Term term = scope.bind(condition);
        if (!scope.step().equals(pairs) || !term.type().decoded().equals(DataType.BOOLEAN)) {
            throw new InvalidQueryException(
                    "a join's condition is a Boolean of one pair of rows, and " + condition + " is not");
        }
        return term.rewrite(node -> node instanceof Term.Column column
                ? visible.get(pairs.schema().indexOf(column.name())).term()
                : node);
    }

    private Step asOf(JoinSpec.AsOf asOf) {
        DataType type = naming(0, () -> Catalog.call("coalesce", leftKeys.getFirst(), rightKeys.getFirst()))
                .type();
        return AsOfTimes.check(asOf, leftKeys.getFirst(), rightKeys.getFirst(), type.decoded())
                .join(left, right, keys(1));
    }
}
