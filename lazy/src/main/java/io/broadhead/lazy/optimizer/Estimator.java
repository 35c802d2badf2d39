package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.Comparison;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/// Guesses how many rows a step gives, from what the sources say of theirs.
public final class Estimator {
    private static final double UNKNOWN_CONDITION = 0.3;

    /// What grouping a row costs, beside 1 for probing with one.
    private static final double GROUPING = 3;

    private final IdentityHashMap<Step, Double> rows = new IdentityHashMap<>();
    private final IdentityHashMap<Step, Double> work = new IdentityHashMap<>();
    private final Map<List<Object>, OptionalDouble> sampled = new HashMap<>();

    /// At least 1.
    public double rows(Step step) {
        Double known = rows.get(step);
        if (known == null) {
            known = Math.clamp(estimate(step), 1, 1e30);
            rows.put(step, known);
        }
        return known;
    }

    private double estimate(Step step) {
        return switch (step) {
            case Step.Scan scan -> (double) scan.source().estimatedRows();
            case Step.Filter filter -> rows(filter.input()) * share(filter);
            case Step.Aggregate aggregate ->
                aggregate.dense().isPresent() ? aggregate.dense().getAsInt() : groups(aggregate);
            case Step.Sort sort ->
                Math.min(rows(sort.input()), (double) sort.top().orElse(Long.MAX_VALUE));
            case Step.Limit limit -> Math.min(rows(limit.input()), (double) limit.count());
            case Step.Unary unary -> rows(unary.input());
            case Step.Concat concat ->
                concat.inputs().stream().mapToDouble(this::rows).sum();
            case Step.Beside _, AsOfStep _ -> rows(step.inputs().getFirst());
            case JoinStep join -> joined(join);
        };
    }

    private double groups(Step.Aggregate step) {
        double combinations = 1;
        for (Output key : step.keys()) {
            combinations *= domain(step.input(), key.term());
        }
        return Math.min(combinations, rows(step.input()));
    }

    private double joined(JoinStep join) {
        double left = rows(join.left());
        double right = rows(join.right());
        double keys = 1;
        for (JoinKey key : join.keys()) {
            keys *= Math.max(domain(join.left(), key.left()), domain(join.right(), key.right()));
        }
        keys = join.keys().size() > 1 ? compositeDomain(keys, join.left(), join.right()) : keys;
        double matches = right / keys * share(join, join.conditions());
        return switch (join.kind()) {
            case INNER -> left * matches;
            case LEFT -> left * Math.max(1, matches);
            case FULL -> Math.max(left * Math.max(1, matches), right);
            case SEMI -> left * Math.min(1, matches);
            case ANTI -> left * Math.max(0.1, 1 - matches);
        };
    }

    /// Several keys together are taken to be a key of the smaller table, unless they have too few values for
    /// that.
    double compositeDomain(double combinations, Step left, Step right) {
        return Math.min(combinations, Math.min(population(left), population(right)));
    }

    /// How many rows there were before any were filtered out.
    private double population(Step step) {
        return switch (step) {
            case Step.Filter _, Step.Project _, Step.Shared _, JoinStep _ ->
                step.inputs().stream().mapToDouble(this::population).max().orElseThrow();
            case Step.Aggregate aggregate
            when !aggregate.keys().isEmpty() ->
                rows(step) * population(aggregate.input()) / Math.max(rows(aggregate.input()), 1);
            default -> rows(step);
        };
    }

    /// How many values a term ranges over. Filters do not lower this, so a filtered key keeps that share of the
    /// rows that refer to it.
    double domain(Step step, Term term) {
        double values = 1;
        for (String column : term.columns()) {
            values *= domain(step, column);
        }
        return Math.clamp(values, 1, 1e30);
    }

    private double domain(Step step, String column) {
        List<Output> computed = switch (step) {
            case Step.Project project -> project.outputs();
            case Step.Aggregate aggregate -> aggregate.keys();
            default -> List.of();
        };
        for (Output output : computed) {
            if (output.name().equals(column)) {
                return domain(step.inputs().getFirst(), output.term());
            }
        }
        if (step instanceof Step.Scan scan) {
            return sampled.computeIfAbsent(
                            List.of(scan.source(), column), _ -> scan.source().estimatedDistinct(column))
                    .orElse(rows(step));
        }
        for (Step input : step instanceof Step.Aggregate ? List.<Step>of() : step.inputs()) {
            if (input.schema().contains(column)) {
                return domain(input, column);
            }
        }
        return rows(step);
    }

    private double share(Step.Filter filter) {
        List<Term> safe = filter.conditions().stream()
                .filter(condition -> !condition.canFail())
                .toList();
        OptionalDouble measured = filter.input() instanceof Step.Scan scan && !safe.isEmpty()
                ? sampled.computeIfAbsent(
                        List.of(scan.source(), safe), _ -> scan.source().estimatedShare(safe))
                : OptionalDouble.empty();
        return measured.isPresent()
                ? measured.getAsDouble()
                        * share(
                                filter.input(),
                                filter.conditions().stream()
                                        .filter(Term::canFail)
                                        .toList())
                : share(filter.input(), filter.conditions());
    }

    /// The share of a step's rows that pass conditions. They are taken to be independent, apart from bounds on
    /// one column.
    double share(Step step, List<Term> conditions) {
        Map<Term, Double> cutOff = new HashMap<>();
        double share = 1;
        for (Term condition : conditions) {
            Comparison bound = Comparison.of(condition).orElse(null);
            OptionalDouble below = bound != null
                            && bound.operator().matches("[lg][te]")
                            && bound.subject() instanceof Term.Column column
                            && step instanceof Step.Scan scan
                    ? scan.source().statistics(column.name()).shareBelow(bound.constant())
                    : OptionalDouble.empty();
            if (bound != null && below.isPresent()) {
                cutOff.merge(
                        bound.subject(),
                        bound.operator().startsWith("g") ? below.getAsDouble() : 1 - below.getAsDouble(),
                        Double::sum);
            } else {
                share *= share(step, condition);
            }
        }
        return cutOff.values().stream().reduce(share, (rest, cut) -> rest * Math.max(0.001, 1 - cut));
    }

    private double share(Step step, Term condition) {
        if (!(condition instanceof Term.Apply apply)) {
            return UNKNOWN_CONDITION;
        }
        List<Term> arguments = apply.arguments();
        return switch (apply.function().name()) {
            case "eq", "str_eq" -> equalShare(step, arguments);
            case "ne" -> 1 - equalShare(step, arguments);
            case "is_in" -> Math.min(1, (arguments.size() - 1) * equalShare(step, arguments.subList(0, 1)));
            case "is_valid" -> 0.9;
            case "not" -> 1 - share(step, arguments.getFirst());
            case "and", "and_kleene" -> share(step, arguments);
            case "or", "or_kleene" -> Math.min(1, share(step, arguments.getFirst()) + share(step, arguments.getLast()));
            case "case_when" -> share(step, arguments.get(1));
            default -> UNKNOWN_CONDITION;
        };
    }

    /// A domain is often only a count of rows, so the share is kept from the extremes.
    private double equalShare(Step step, List<Term> sides) {
        return Math.clamp(
                1 / sides.stream().mapToDouble(side -> domain(step, side)).max().orElseThrow(), 0.01, 0.5);
    }

    /// The work under a step that shrinks when a filter on its result reaches its scans, in rows probed.
    double avoidableWork(Step step) {
        Double known = work.get(step);
        if (known == null) {
            known = estimateWork(step);
            work.put(step, known);
        }
        return known;
    }

    private double estimateWork(Step step) {
        return switch (step) {
            case Step.Aggregate aggregate -> GROUPING * rows(aggregate.input()) + avoidableWork(aggregate.input());
            case JoinStep join ->
                Math.min(
                        workHoldingRight(join, !join.kind().keepsUnmatchedLeft()),
                        workHoldingRight(join.swapped(), !join.kind().keepsUnmatchedRight()));
            case Step.Filter _, Step.Project _, Step.Concat _ ->
                step.inputs().stream().mapToDouble(this::avoidableWork).sum();
            default -> 0;
        };
    }

    /// What the join's own filter spares cannot be spared again.
    private double workHoldingRight(JoinStep join, boolean filtersLeft) {
        return Math.max(
                rows(join.right()) + avoidableWork(join.right()),
                (rows(join.left()) + avoidableWork(join.left())) * (filtersLeft ? passing(join) : 1));
    }

    /// The share of the left's rows that a filter on the right's keys would pass.
    double passing(JoinStep join) {
        return join.keys().stream()
                .mapToDouble(key -> rows(join.right())
                        / Math.max(domain(join.left(), key.left()), domain(join.right(), key.right())))
                .reduce(1, Math::min);
    }
}
