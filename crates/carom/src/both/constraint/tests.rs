//! The constraint solvers against closed forms.
