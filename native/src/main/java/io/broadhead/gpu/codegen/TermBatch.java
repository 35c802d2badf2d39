package io.broadhead.gpu.codegen;

import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Terms that one generated function computes.
///
/// @param needsRoom whether they write, and so can run only in a kernel of `text/room.h`
public record TermBatch(List<Term> terms, boolean needsRoom) {
    /// For all the functions of a stage together.
    private static final int MOST_OPERATIONS = 10 * RowFunction.MAX_OPERATIONS;

    /// The most lines that checking and storing a term's value add to its operations.
    private static final int LINES_PER_TERM = 6;

    /// A thread holds all of a function's results until it stores them. Many more would not fit its registers.
    private static final int MOST_RESULTS = 32;

    /// A compiler's time grows faster than a function, so one of so many lines takes no more terms, unless the next
    /// function would repeat much of it.
    private static final int AMPLE_LINES = 300;

    private record Costed(Term term, Set<Op> ops, boolean needsRoom) {}

    /// Conditions in their order, in runs. One that needs room stands alone.
    ///
    /// @throws UnsupportedStageException if they are too many
    public static List<TermBatch> ofConditions(List<Term> conditions) {
        return split(costed(conditions), false);
    }

    /// Terms whose order does not matter.
    ///
    /// @throws UnsupportedStageException if they are too many
    public static List<TermBatch> ofResults(List<Term> terms) {
        return split(
                costed(terms).stream()
                        .sorted(Comparator.comparing(Costed::needsRoom))
                        .toList(),
                true);
    }

    private static List<Costed> costed(List<Term> terms) {
        Lowering lowering = Lowering.ofUnknownRows(_ -> true);
        return terms.stream()
                .map(term -> {
                    Set<Op> ops = Ops.behind(lowering.lower(term));
                    return new Costed(term, ops, Ops.write(ops));
                })
                .toList();
    }

    private static List<TermBatch> split(List<Costed> terms, boolean areResults) {
        List<TermBatch> batches = new ArrayList<>();
        int total = 0;
        for (int next = 0; next < terms.size(); ) {
            boolean needsRoom = terms.get(next).needsRoom();
            List<Term> taken = new ArrayList<>();
            Set<Op> known = new HashSet<>();
            for (int lines = 0; next < terms.size(); next++) {
                Costed term = terms.get(next);
                int more = newLines(term, known);
                boolean joins =
                        term.needsRoom() == needsRoom && (areResults ? taken.size() < MOST_RESULTS : !needsRoom);
                int shared = newLines(term, Set.of()) - more;
                boolean isFull =
                        lines + more > RowFunction.MAX_OPERATIONS || (lines >= AMPLE_LINES && shared < lines / 4);
                if (!taken.isEmpty() && (!joins || isFull)) {
                    break;
                }
                taken.add(term.term());
                known.addAll(term.ops());
                lines += more;
                total += more;
            }
            batches.add(new TermBatch(List.copyOf(taken), needsRoom));
            if (total > MOST_OPERATIONS) {
                throw new UnsupportedStageException("it has more than " + MOST_OPERATIONS + " operations in all");
            }
        }
        return batches;
    }

    /// A word of an input may also take the line that loads it.
    private static int newLines(Costed term, Set<Op> known) {
        return LINES_PER_TERM
                + term.ops().stream()
                        .filter(op -> !known.contains(op))
                        .mapToInt(op -> op.kind() instanceof Op.Input ? 2 : 1)
                        .sum();
    }
}
