//! `measure`, `compare` and `sample` of distributions of several variables.
