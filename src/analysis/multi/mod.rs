//! What is asked of distributions of several variables.
