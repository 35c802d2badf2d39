/// Type checking: expressions become [io.broadhead.expr.typed.Term]s, in which every literal has a type and every
/// promotion is written out.
package io.broadhead.expr.typed;
