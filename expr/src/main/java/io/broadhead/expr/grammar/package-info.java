/// The s-expression grammar: its parser, its canonical printer, and the wording that errors share.
package io.broadhead.expr.grammar;
