package io.broadhead.lazy.optimizer;

import static java.util.Objects.requireNonNull;

import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds a cheap tree of joins: among all trees for a few relations, and greedily for more.
final class JoinSearch {
    private static final int MOST_FOR_ALL_TREES = 10;

    /// What holding a row costs, and what making one does, beside 1 for probing with one.
    static final double BUILD = 4;

    private static final double RESULT = 1;

    /// A product is far worse than it looks if an estimate was too low.
    private static final double PRODUCT = 1000;

    /// The smaller input is on the right.
    private record Tree(
            long set,
            long neighbours,
            double rows,
            double cost,
            @Nullable Tree left,
            @Nullable Tree right) {}

    private final JoinGraph graph;

    private JoinSearch(JoinGraph graph) {
        this.graph = graph;
    }

    static Step cheapest(JoinGraph graph) {
        JoinSearch search = new JoinSearch(graph);
        return search.step(graph.size() <= MOST_FOR_ALL_TREES ? search.amongAll() : search.greedily());
    }

    private Tree leaf(long set) {
        return new Tree(set, graph.neighbours(set), graph.rows(set), 0, null, null);
    }

    private static Tree join(Tree a, Tree b, double rows) {
        Tree build = a.rows < b.rows ? a : b;
        Tree probe = a.rows < b.rows ? b : a;
        double made = (a.neighbours & b.set) == 0 ? PRODUCT * a.rows * b.rows : RESULT * rows;
        return new Tree(
                a.set | b.set,
                a.neighbours | b.neighbours,
                rows,
                a.cost + b.cost + BUILD * build.rows + probe.rows + made,
                probe,
                build);
    }

    private Tree amongAll() {
        Tree[] best = new Tree[1 << graph.size()];
        for (int set = 1; set < best.length; set++) {
            Tree whole = leaf(set);
            best[set] = whole;
            // Each split is met once, as the part without the highest relation.
            int rest = set - Integer.highestOneBit(set);
            for (int part = rest; part > 0; part = (part - 1) & rest) {
                Tree tree = join(best[part], best[set - part], whole.rows);
                best[set] = part == rest || tree.cost < best[set].cost ? tree : best[set];
            }
        }
        return best[best.length - 1];
    }

    private Tree greedily() {
        List<Tree> trees = new ArrayList<>();
        for (int i = 0; i < graph.size(); i++) {
            trees.add(leaf(1L << i));
        }
        while (trees.size() > 1) {
            List<Tree> pairs = new ArrayList<>();
            for (int i = 0; i < trees.size(); i++) {
                for (Tree other : trees.subList(0, i)) {
                    pairs.add(join(other, trees.get(i), graph.rows(other.set | trees.get(i).set)));
                }
            }
            Tree next = Collections.min(
                    pairs, Comparator.comparing(JoinSearch::isProduct).thenComparingDouble(Tree::rows));
            trees.removeIf(tree -> (tree.set & next.set) != 0);
            trees.add(next);
        }
        return trees.getFirst();
    }

    private static boolean isProduct(Tree tree) {
        return (requireNonNull(tree.left).neighbours & requireNonNull(tree.right).set) == 0;
    }

    private Step step(Tree tree) {
        return tree.left instanceof Tree left && tree.right instanceof Tree right
                ? graph.join(step(left), left.set, step(right), right.set)
                : graph.relation(Long.numberOfTrailingZeros(tree.set));
    }
}
