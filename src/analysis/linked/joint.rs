//! The measures of two variables.

use super::keys::*;
use crate::analysis::Keyed;
use crate::info::{About, Capacity, Joint};
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Grid};

/// One joint being measured.
pub struct JointMeasuring<'a> {
    joint: &'a Joint,
    budget: &'a Budget,
    capacity: Option<Capacity>,
}

impl<'a> JointMeasuring<'a> {
    /// Prepares to measure a joint.
    pub fn new(joint: &'a Joint, budget: &'a Budget) -> Self {
        Self { joint, budget, capacity: None }
    }

    /// The capacity of its rows, worked out once.
    pub fn capacity(&mut self) -> &Capacity {
        self.capacity.get_or_insert_with(|| self.joint.capacity(self.budget))
    }
}

impl Keyed for JointMeasuring<'_> {
    fn all(&self) -> Vec<&'static About> {
        let numbers = [&ENTROPY_X, &ENTROPY_Y, &JOINT_ENTROPY, &Y_GIVEN_X, &X_GIVEN_Y, &INFORMATION, &CAPACITY];
        numbers.into_iter().chain([&BEST_INPUT, &PMI, &MEAN_Y]).collect()
    }

    fn usual(&self) -> Vec<&'static About> {
        self.all().into_iter().filter(|&about| about != &MEAN_Y || self.joint.margin(1).numbers.is_some()).collect()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        let (joint, names) = (self.joint, [0, 1].map(|axis| self.joint.margin(axis).names.as_slice()));
        let estimate = match about.key {
            "entropy_x" => joint.entropy(0),
            "entropy_y" => joint.entropy(1),
            "joint_entropy" => joint.joint_entropy(),
            "entropy_y_given_x" => joint.entropy_given(0),
            "entropy_x_given_y" => joint.entropy_given(1),
            "mutual_information" => joint.mutual_information(),
            "capacity" => self.capacity().value.clone(),
            "capacity_input" => {
                // Several inputs may reach it, so it is the information that has an error bound, and not the input.
                let values = names[0].iter().cloned().zip(self.capacity().input.clone()).collect();
                return Some(Entry::named(about, values, self.capacity().value.method()?));
            }
            "pmi" => return Some(Entry::grid(about, Grid::matrix(names, |x, y| joint.pmi(x, y)))),
            _ if joint.margin(1).numbers.is_none() => Estimate::undefined("Y's outcomes are labels"),
            _ => {
                let means =
                    names[0].iter().enumerate().filter_map(|(x, name)| Some((name.clone(), joint.mean_given(x)?)));
                return Some(Entry::named(about, means.collect(), crate::numeric::Method::Exact));
            }
        };
        Some(Entry::new(about, estimate))
    }
}
