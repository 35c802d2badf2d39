/// Runs a typed plan: fuses its steps into stages, places each on a device and drives the pipelines.
package io.broadhead.engine.query;
