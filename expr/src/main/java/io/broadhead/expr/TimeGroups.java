package io.broadhead.expr;

/// Windows along a column of dates, timestamps or integers, each of which is a group.
///
/// Durations are text such as `90m`, `2d12h` or `1mo`, or `3i` over integers. Days and longer units follow
/// the wall clock of the column's time zone.
public sealed interface TimeGroups permits DynamicGroups, RollingGroups {}
