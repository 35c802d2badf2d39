/// Joins. One input is held in memory and indexed, and the other's batches probe it as they stream by.
///
/// An index only proposes pairs of rows. What is made of them, for each kind of join, is written once.
package io.broadhead.engine.join;
