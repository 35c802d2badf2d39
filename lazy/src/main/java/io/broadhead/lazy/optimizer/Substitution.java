package io.broadhead.lazy.optimizer;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;

/// Rewrites terms over a step's outputs into terms over its input.
final class Substitution {
    /// Past this many nodes a term is better computed in two steps, and repeated merging could double it each time.
    private static final int MOST_NODES = 256;

    private final Map<String, Term> definitions = new HashMap<>();

    Substitution(List<Output> outputs) {
        outputs.forEach(output -> definitions.put(output.name(), output.term()));
    }

    /// Gives nothing if the term reads another column, or would grow too large.
    Optional<Term> apply(Term term) {
        if (!definitions.keySet().containsAll(term.columns())) {
            return Optional.empty();
        }
        boolean grows = term instanceof Term.Apply
                && term.columns().stream().anyMatch(name -> definitions.get(name) instanceof Term.Apply);
        if (grows && size(term, name -> size(requireNonNull(definitions.get(name)), _ -> 1)) > MOST_NODES) {
            return Optional.empty();
        }
        return Optional.of(FoldConstants.fold(term.rewrite(
                node -> node instanceof Term.Column column ? requireNonNull(definitions.get(column.name())) : node)));
    }

    private static long size(Term term, ToLongFunction<String> columnSize) {
        AtomicLong size = new AtomicLong();
        term.walk(
                node -> size.addAndGet(node instanceof Term.Column column ? columnSize.applyAsLong(column.name()) : 1));
        return size.get();
    }
}
