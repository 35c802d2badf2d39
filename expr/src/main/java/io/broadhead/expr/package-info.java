/// Types, schemas, scalars and the expression DSL. Expressions start from the factories in
/// [io.broadhead.expr.Exprs].
package io.broadhead.expr;
