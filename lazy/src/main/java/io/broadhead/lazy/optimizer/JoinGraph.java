package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Relations and what ties them together. A set of relations is a bit mask.
///
/// Keys that are equal through a chain of joins form one class, so that any two of them can be joined
/// directly.
final class JoinGraph {
    static final int MOST_RELATIONS = 62;

    private record Member(Term key, long relation, double domain) {}

    /// @param factor what it multiplies the rows of any set by that holds all its relations
    private record Correction(long relations, double factor) {}

    private final List<Step> relations;
    private final List<Term> conditions;
    private final Estimator estimator;

    /// Each class is sorted by domain, least first.
    private final List<List<Member>> classes = new ArrayList<>();

    private final List<Correction> corrections = new ArrayList<>();

    JoinGraph(List<Step> relations, List<JoinKey> keys, List<Term> conditions, Estimator estimator) {
        this.relations = relations;
        this.conditions = conditions;
        this.estimator = estimator;
        keys.forEach(key -> unite(member(key.left()), member(key.right())));
        Step all = new Step.Beside(relations);
        conditions.forEach(condition ->
                corrections.add(new Correction(reads(condition), estimator.share(all, List.of(condition)))));
        for (int a = 0; a < size(); a++) {
            for (int b = 0; b < a; b++) {
                correctCompositeKey(a, b);
            }
        }
    }

    private Member member(Term key) {
        long relation = reads(key);
        return new Member(key, relation, estimator.domain(relation(Long.numberOfTrailingZeros(relation)), key));
    }

    private void unite(Member a, Member b) {
        Set<Member> united = new LinkedHashSet<>(List.of(a, b));
        classes.removeIf(members -> {
            boolean linked = members.contains(a) || members.contains(b);
            united.addAll(linked ? members : List.of());
            return linked;
        });
        classes.add(united.stream()
                .sorted(Comparator.comparingDouble(Member::domain))
                .toList());
    }

    private void correctCompositeKey(int a, int b) {
        long pair = 1L << a | 1L << b;
        double[] domains = classes.stream()
                .filter(members -> (relationsOf(members) & pair) == pair)
                .mapToDouble(members -> within(members, pair).getLast().domain)
                .toArray();
        if (domains.length > 1) {
            double combinations = Arrays.stream(domains).reduce(1, (x, y) -> x * y);
            corrections.add(new Correction(
                    pair, combinations / estimator.compositeDomain(combinations, relation(a), relation(b))));
        }
    }

    private long reads(Term term) {
        long set = 0;
        for (int i = 0; i < size(); i++) {
            set |= term.columns().stream().anyMatch(relation(i).schema()::contains) ? 1L << i : 0;
        }
        return set;
    }

    private static long relationsOf(List<Member> members) {
        long set = 0;
        for (Member member : members) {
            set |= member.relation;
        }
        return set;
    }

    private static List<Member> within(List<Member> members, long set) {
        return members.stream().filter(member -> (member.relation & set) != 0).toList();
    }

    int size() {
        return relations.size();
    }

    Step relation(int index) {
        return relations.get(index);
    }

    /// The rows of a set's join, in whatever order it is made. The sum of logarithms cannot overflow on the
    /// way.
    double rows(long set) {
        double log = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            log += Math.log(estimator.rows(relation(Long.numberOfTrailingZeros(rest))));
        }
        for (List<Member> members : classes) {
            boolean first = true;
            for (Member member : members) {
                if ((member.relation & set) != 0) {
                    log -= first ? 0 : Math.log(member.domain);
                    first = false;
                }
            }
        }
        for (Correction correction : corrections) {
            log += (correction.relations & ~set) == 0 ? Math.log(correction.factor) : 0;
        }
        return Math.clamp(Math.exp(log), 1, 1e100);
    }

    /// The relations that share a key with some of a set.
    long neighbours(long set) {
        long near = 0;
        for (List<Member> members : classes) {
            long linked = relationsOf(members);
            near |= (linked & set) == 0 ? 0 : linked;
        }
        return near;
    }

    /// Joins the steps of two sets on everything that ties them and was not yet applied.
    Step join(Step left, long leftSet, Step right, long rightSet) {
        Set<JoinKey> keys = new LinkedHashSet<>();
        for (List<Member> members : classes) {
            List<Member> lefts = unequated(members, leftSet);
            List<Member> rights = unequated(members, rightSet);
            if (!lefts.isEmpty() && !rights.isEmpty()) {
                lefts.forEach(member -> keys.add(new JoinKey(member.key, rights.getFirst().key)));
                rights.forEach(member -> keys.add(new JoinKey(lefts.getFirst().key, member.key)));
            }
        }
        List<Term> due = conditions.stream()
                .filter(condition -> isApplied(condition, leftSet | rightSet)
                        && !isApplied(condition, leftSet)
                        && !isApplied(condition, rightSet))
                .toList();
        return new JoinStep(left, right, JoinStep.Kind.INNER, List.copyOf(keys), due, false, false);
    }

    private boolean isApplied(Term condition, long set) {
        return Long.bitCount(set) > 1 && (reads(condition) & ~set) == 0;
    }

    /// Once a class has been joined on, one member stands for all.
    private static List<Member> unequated(List<Member> members, long set) {
        List<Member> present = within(members, set);
        return Long.bitCount(relationsOf(present)) > 1 ? List.of(present.getFirst()) : present;
    }
}
