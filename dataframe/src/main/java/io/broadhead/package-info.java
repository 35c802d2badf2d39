/// Series, frames and lazy queries: what a program imports.
///
/// Everything here is immutable and safe to share between threads, and nothing needs closing.
package io.broadhead;
