/// Regular expressions in RE2's syntax, run on UTF-8 or on bytes in time linear in the text.
///
/// A pattern is parsed to [io.broadhead.expr.regex.Node]s and compiled to an [io.broadhead.expr.regex.Automaton],
/// which each thread's [io.broadhead.expr.regex.Searcher] runs.
package io.broadhead.expr.regex;
