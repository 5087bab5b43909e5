//! The proof against brute force.
