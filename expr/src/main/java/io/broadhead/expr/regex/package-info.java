/// Regular expressions in RE2's syntax, run on UTF-8 behind searches for their literal parts.
package io.broadhead.expr.regex;
