/// JSON as rows: objects that follow one another, as in NDJSON, or that fill one array.
///
/// One pass over a block checks its syntax and notes where each field's values lie. Inference and the conversion of
/// columns both work on those notes.
package io.broadhead.io.json;
