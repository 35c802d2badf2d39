package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ElementWork;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.Unbound;
import io.broadhead.lazy.step.ElementPlan;
import io.broadhead.lazy.step.ElementTerm;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Binds an expression of a list's elements to a term of the list's row.
///
/// It is taken apart at its aggregates. What lies above them is computed once for each row, and a row-wise part below
/// them is an [ElementTerm]. Only an aggregate that no function of lists computes, or a part with a window function,
/// becomes an [ElementPlan].
final class ListScope implements PlanScope {
    private final Term list;
    private final DataType elementType;

    /// The name of the element as a column.
    private final String element;

    /// The columns of the list's row that the expression names.
    private final Map<String, Term> beside = new LinkedHashMap<>();

    private ListScope(Compound.PerElement head, List<Term> arguments) {
        this.list = arguments.getFirst();
        this.elementType = ElementWork.elementOf(list, head.symbol());
        head.columns().forEach(name -> beside.put(name, arguments.get(beside.size() + 1)));
        this.element = Output.freshName("element", beside.keySet());
    }

    static Term bind(Compound.PerElement head, List<Term> arguments) {
        ListScope scope = new ListScope(head, arguments);
        Expr body = scope.naming(head.body()).unaliased();
        if (scope.view(body) != null || (!head.reduces() && View.isRowWise(body))) {
            return scope.many(body);
        }
        Term one = Binder.bind(body, scope);
        if (!head.reduces()) {
            one = Catalog.call("repeat_by", one, new Term.Constant(Scalar.of(DataType.INT64, 1)));
        } else if (body instanceof Compound call && call.head() instanceof Compound.Aggregate) {
            return one;
        }
        return Selection.onlyWhere(Catalog.call("is_valid", scope.list), one);
    }

    private Expr naming(Expr expr) {
        if (expr.equals(Exprs.element())) {
            return Exprs.col(element);
        }
        return expr instanceof Compound call ? call.mapArguments(this::naming) : expr;
    }

    /// An expression for a table of the elements, where the columns of a list's row repeat and have one value.
    private Expr overElements(Expr expr) {
        if (expr instanceof Expr.Col(String name) && !name.equals(element)) {
            return expr.first();
        }
        return expr instanceof Compound call ? call.mapArguments(this::overElements) : expr;
    }

    private @Nullable View view(Expr expr) {
        return View.of(overElements(expr));
    }

    @Override
    public Term column(String name) {
        return requireNonNull(beside.get(name));
    }

    @Override
    public Term data(ColumnLiteral column) {
        throw new IllegalStateException("an expression of elements holds no series");
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        if (arguments.isEmpty()) {
            return Catalog.call("list_len", list);
        }
        Expr values = arguments.getFirst();
        if (listFunction(head) instanceof ScalarFunction function && view(values) != null) {
            List<Operand> lists = List.of(new Operand(many(values), false));
            if (function.types().resolver().apply(lists).isPresent()) {
                return function.apply(lists);
            }
        }
        return new Table(new Compound(head, arguments)).reduced();
    }

    /// The function of lists that gives what an aggregate of their elements does.
    private static @Nullable ScalarFunction listFunction(Compound.Aggregate head) {
        if (!head.equals(new Compound.Aggregate(head.function()))) {
            return null;
        }
        return switch (head.function()) {
            case LEN, SUM, MEAN, MIN, MAX, ARG_MIN, ARG_MAX, ANY, ALL ->
                Catalog.named("list_" + head.function().symbol());
            case LIST -> Catalog.named("list_to_list");
            default -> null;
        };
    }

    /// The list of an expression's values.
    private Term many(Expr values) {
        if (values.equals(Exprs.col(element)) && list.type() instanceof DataType.ListOf) {
            return list;
        }
        if (!hasWindow(values)) {
            return new Elements().each(values, null);
        }
        if (View.of(values) instanceof View.Filtered(View.All _, Expr condition)
                && values instanceof Compound filter
                && filter.head() instanceof Compound.Window head
                && (head.equals(WindowFunction.FILTER.head()) || head.function() == WindowFunction.DROP_NULLS)
                && filter.arguments().stream().noneMatch(ListScope::hasWindow)) {
            return new Elements().each(filter.arguments().getFirst(), condition);
        }
        return new Table(values).listed();
    }

    /// Whether a window function lies anywhere but under an aggregate.
    private static boolean hasWindow(Expr expr) {
        return expr instanceof Compound call
                && (call.head() instanceof Compound.Window
                        || (!(call.head() instanceof Compound.Aggregate)
                                && call.arguments().stream().anyMatch(ListScope::hasWindow)));
    }

    /// What a row-wise expression sees at one element: that, and some terms of its list's row.
    private final class Elements implements PlanScope {
        private final List<Output> columns =
                new ArrayList<>(List.of(new Output(element, new Term.Column(element, elementType))));

        Term each(Expr values, @Nullable Expr condition) {
            Term value = Binder.bind(values, this);
            Selection kept = Selection.of(List.of());
            if (condition != null) {
                kept = kept.where(PartitionScope.checkedCondition(condition, Binder.bind(condition, this)));
            }
            Term guarded = value.canFail() ? kept.guard(value) : value;
            return new ElementTerm(Output.schema(columns), guarded, kept.mask())
                    .apply(
                            "list_eval",
                            Stream.concat(
                                            Stream.of(list),
                                            columns.stream().skip(1).map(Output::term))
                                    .toList(),
                            condition == null
                                    ? ElementWork.oneForEach(list, value.type())
                                    : DataType.list(value.type()));
        }

        private Term repeated(Term ofRow, String preferredName) {
            List<String> taken = columns.stream().map(Output::name).toList();
            return columns.stream()
                    .skip(1)
                    .filter(column -> column.term().equals(ofRow))
                    .findFirst()
                    .orElseGet(() -> {
                        columns.add(new Output(Output.freshName(preferredName, taken), ofRow));
                        return columns.getLast();
                    })
                    .reference();
        }

        @Override
        public Term column(String name) {
            return name.equals(element) ? columns.getFirst().term() : repeated(ListScope.this.column(name), name);
        }

        @Override
        public Term data(ColumnLiteral column) {
            return ListScope.this.data(column);
        }

        @Override
        public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
            return repeated(
                    ListScope.this.aggregate(head, arguments), head.function().symbol());
        }
    }

    /// Plans an expression on a table of the elements, partitioned by their lists.
    private final class Table implements PlanScope {
        private final Expr expr;
        private final String written;
        private final List<Term> arguments = new ArrayList<>(List.of(list));
        private final Schema input;
        private final Output number;
        private final HiddenColumns hidden;
        private final boolean makesRows;
        private final PartitionScope lists;
        private final List<Step.Measure> measures = new ArrayList<>();

        Table(Expr expr) {
            this.expr = overElements(expr);
            this.written = expr.toString();
            Schema columns = Schema.of(List.of(element), List.of(elementType));
            for (String name : new Compound.PerElement(expr, false).columns()) {
                if (!name.equals(element)) {
                    arguments.add(ListScope.this.column(name));
                    columns = Schemas.plus(columns, name, arguments.getLast().type());
                }
            }
            String name = Output.freshName("list", columns.names());
            this.number = new Output(name, new Term.Column(name, DataType.INT32));
            this.input = Schemas.plus(columns, name, DataType.INT32);
            this.hidden = new HiddenColumns(Step.Scan.of(new Unbound(input)), input);
            this.makesRows = MadeRows.areNeeded(List.of(this.expr));
            this.lists = new PartitionScope(
                    hidden,
                    new Selection(List.of(number.term()), makesRows ? hidden.allowCopies(false) : null, List.of()));
        }

        Term reduced() {
            Term value = Binder.bind(expr, this);
            Step groups = new Step.Aggregate(
                    hidden.step(),
                    List.of(number),
                    List.copyOf(measures),
                    OptionalInt.of(ElementPlan.MOST_LISTS),
                    true);
            return new ElementPlan(input, result(groups, value), true, written)
                    .apply("list_agg", arguments, value.type());
        }

        Term listed() {
            View view = requireNonNull(View.of(expr));
            Term value = lists.bind(expr, view);
            Selection rows = lists.select(view);
            List<Step.Ordering> order = new ArrayList<>(List.of(new Step.Ordering(number.name(), SortOrder.ASCENDING)));
            rows.order().forEach(key -> order.add(new Step.Ordering(hidden.name(key.term()), key.order())));
            Step kept =
                    rows.mask() instanceof Term mask ? new Step.Filter(hidden.step(), List.of(mask)) : hidden.step();
            Step sorted = order.size() == 1 && !makesRows ? kept : new Step.Sort(kept, order, OptionalLong.empty());
            return new ElementPlan(input, result(sorted, value), false, written)
                    .apply("list_eval", arguments, DataType.list(value.type()));
        }

        private Step result(Step rows, Term value) {
            return new Step.Project(rows, List.of(number, new Output(number.name() + " value", value)));
        }

        @Override
        public Term column(String name) {
            throw new IllegalStateException("the column " + name + " is not reduced");
        }

        @Override
        public Term data(ColumnLiteral column) {
            return ListScope.this.data(column);
        }

        @Override
        public Term aggregate(Compound.Aggregate head, List<Expr> operands) {
            return lists.aggregate(head, operands, this, reduction -> {
                measures.add(new Step.Measure(hidden.fresh("aggregate"), reduction));
                return new Term.Column(measures.getLast().name(), reduction.type());
            });
        }
    }
}
