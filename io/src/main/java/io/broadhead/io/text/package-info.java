/// What the readers and writers of text formats share: text as UTF-8 however it is stored, cut into morsels of whole
/// records; numbers and times as text; and blocks of lines written in parallel.
package io.broadhead.io.text;
