/// What string functions prepare once and pass to their bodies: Unicode's tables, and automata for sets of words.
package io.broadhead.expr.text;
