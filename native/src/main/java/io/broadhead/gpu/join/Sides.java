package io.broadhead.gpu.join;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.JoinStep;
import java.util.List;

/// Says which of a join's inputs is held, and which probes.
record Sides(JoinStep step, boolean holdsLeft) {
    /// Of a left and a right thing, the held side's.
    <T> T held(List<T> both) {
        return holdsLeft ? both.getFirst() : both.getLast();
    }

    <T> T probing(List<T> both) {
        return holdsLeft ? both.getLast() : both.getFirst();
    }

    List<Term> heldKeys() {
        return step.keys().stream()
                .map(key -> holdsLeft ? key.left() : key.right())
                .toList();
    }

    List<Term> probingKeys() {
        return new Sides(step, !holdsLeft).heldKeys();
    }

    boolean keepsUnmatchedHeld() {
        return holdsLeft ? step.kind().keepsUnmatchedLeft() : step.kind().keepsUnmatchedRight();
    }

    boolean keepsUnmatchedProbes() {
        return new Sides(step, !holdsLeft).keepsUnmatchedHeld();
    }

    /// The columns of both, which have one length, with the left's first.
    DeviceTable beside(DeviceTable probing, DeviceTable held) {
        return holdsLeft ? held.beside(probing) : probing.beside(held);
    }

    /// The rows of some pairs. No value moves.
    DeviceTable rows(Work work, List<DeviceTable> inputs, Pairs pairs) {
        return beside(probing(inputs).pick(work, pairs.probing()), held(inputs).pick(work, pairs.held()));
    }
}
