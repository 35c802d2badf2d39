/// Window functions, expressions within groups and windows of time, each against an oracle and under every
/// setting.
package io.broadhead.property.window;
