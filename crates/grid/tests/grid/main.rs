//! The tests of boards, rules and scripts, in one binary so that they are linked once.

mod games;
mod marking;
mod pictures;
mod properties;
mod reading;
mod solver;
