/// The function catalog. One declaration in a family's file gives a function's name, type rule, null rule and body,
/// and drives the grammar, the type checker, every target and the reference page.
package io.broadhead.expr.catalog;
