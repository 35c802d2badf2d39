/// Aggregation, whole or by group. Every aggregate is made of a few primitive folds, whose partial states are ordinary
/// columns: so threads and devices hand over their work in one form, and one piece of code merges and finishes it.
package io.broadhead.engine.aggregate;
