//! Debug drawing, the heat map and the trace of a step.

mod facets;
mod heat;
mod lines;
mod trace;
