//! A slow function, remembered as polynomials.

use std::sync::OnceLock;

use super::Polynomial;

/// A slow function on [0, 1], as polynomials on pieces that are fitted when they are first needed.
#[derive(Default)]
pub struct Memo(OnceLock<Box<Piece>>);

enum Piece {
    Fitted(Polynomial),
    Split([Memo; 2]),
    /// The function is not finite or not smooth here.
    Rough,
}

impl Memo {
    /// The function, unless no piece around `share` that is at least `finest` long has a polynomial that `suits`.
    /// All three have to be the same in every call.
    pub fn at(
        &self,
        share: f64,
        function: impl Fn(f64) -> f64,
        suits: impl Fn(&Polynomial) -> bool,
        finest: f64,
    ) -> Option<f64> {
        let (mut memo, mut start, mut width) = (self, 0.0, 1.0);
        loop {
            let piece = memo.0.get_or_init(|| {
                Box::new(match Polynomial::of(|share| function(start + width * share)) {
                    fit if suits(&fit) => Piece::Fitted(fit),
                    fit if fit.is_finite() && width >= 2.0 * finest => Piece::Split(Default::default()),
                    _ => Piece::Rough,
                })
            });
            let halves = match &**piece {
                Piece::Fitted(fit) => return Some(fit.at((share - start) / width)),
                Piece::Split(halves) => halves,
                Piece::Rough => return None,
            };
            width /= 2.0;
            let is_upper = share >= start + width;
            (memo, start) = (&halves[usize::from(is_upper)], if is_upper { start + width } else { start });
        }
    }
}
