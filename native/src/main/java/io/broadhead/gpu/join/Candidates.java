package io.broadhead.gpu.join;

/// The held rows that an index proposes for each probing row, before any condition.
sealed interface Candidates permits Partners, Ranges {}
