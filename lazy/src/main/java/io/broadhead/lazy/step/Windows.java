package io.broadhead.lazy.step;

/// How a group-by over time makes its windows.
public sealed interface Windows extends Frame permits Grid, Frame.Period {}
