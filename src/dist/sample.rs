//! Observed numbers, as the families see them when they are fitted.

/// Numbers with the count, or weight, of each.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// Finite, distinct and ascending.
    pub values: &'a [f64],
    /// One for each value, above 0.
    pub counts: &'a [f64],
}

impl<'a> Sample<'a> {
    /// Each value with its count.
    pub fn entries(self) -> impl DoubleEndedIterator<Item = (f64, f64)> + Clone + 'a {
        self.values.iter().copied().zip(self.counts.iter().copied())
    }

    /// Every value of two samples in order, with its count in each.
    pub(crate) fn pooled(self, other: Self) -> impl Iterator<Item = (f64, [f64; 2])> + 'a {
        let (sides, mut next) = ([self, other], [0, 0]);
        std::iter::from_fn(move || {
            let values = [0, 1].map(|side| sides[side].values.get(next[side]).copied().unwrap_or(f64::INFINITY));
            let least = if values[0] < values[1] { values[0] } else { values[1] };
            // Which side comes next is a coin toss, so nothing here branches on it.
            let counts = [0, 1].map(|side| {
                let (count, is_next) =
                    (sides[side].counts.get(next[side]).copied().unwrap_or(0.0), values[side] == least);
                next[side] += usize::from(is_next);
                count * f64::from(u8::from(is_next))
            });
            (least < f64::INFINITY).then_some((least, counts))
        })
    }

    /// The entries at these positions.
    pub(crate) fn part(self, range: std::ops::Range<usize>) -> Self {
        Self { values: &self.values[range.clone()], counts: &self.counts[range] }
    }

    /// The sum of the counts.
    pub fn total(self) -> f64 {
        self.counts.iter().sum()
    }

    /// The least value, of a sample that is not empty.
    pub(crate) fn least(self) -> f64 {
        self.values[0]
    }

    /// The greatest value, of a sample that is not empty.
    pub(crate) fn greatest(self) -> f64 {
        self.values[self.values.len() - 1]
    }

    /// The means of several functions of the value, in one pass.
    pub(crate) fn means<const N: usize>(self, functions: impl Fn(f64) -> [f64; N]) -> [f64; N] {
        // Summing in runs keeps the rounding of millions of terms from piling up.
        const RUN: usize = 256;
        let (mut sums, mut total) = ([0.0; N], 0.0);
        for (values, counts) in self.values.chunks(RUN).zip(self.counts.chunks(RUN)) {
            let (mut run, mut weight) = ([0.0; N], 0.0);
            for (&x, &count) in values.iter().zip(counts) {
                run.iter_mut().zip(functions(x)).for_each(|(sum, term)| *sum += count * term);
                weight += count;
            }
            sums.iter_mut().zip(run).for_each(|(sum, run)| *sum += run);
            total += weight;
        }
        sums.map(|sum| sum / total)
    }

    /// The mean of a function of the value.
    pub fn mean_of(self, function: impl Fn(f64) -> f64) -> f64 {
        self.means(|x| [function(x)])[0]
    }

    /// The mean.
    pub fn mean(self) -> f64 {
        self.mean_of(|x| x)
    }

    /// The greatest distance of a value from `centre`.
    pub(crate) fn reach(self, centre: f64) -> f64 {
        (self.greatest() - centre).max(centre - self.least())
    }

    /// The root of the mean squared distance from `centre`, for values whose squares may not fit a double.
    pub(crate) fn deviation(self, centre: f64) -> f64 {
        let reach = self.reach(centre);
        if reach == 0.0 { 0.0 } else { reach * self.mean_of(|x| ((x - centre) / reach).powi(2)).sqrt() }
    }

    /// The mean, the standard deviation and the skewness, of values that are not all the same.
    pub(crate) fn outline(self) -> (f64, f64, f64) {
        let mean = self.mean();
        let sd = self.deviation(mean);
        (mean, sd, self.mean_of(|x| ((x - mean) / sd).powi(3)))
    }

    /// The value with this share of the counts below it: halfway between two where the share is met exactly.
    pub(crate) fn quantile(self, share: f64) -> f64 {
        let (target, mut below) = (share * self.total(), 0.0);
        for (index, (x, count)) in self.entries().enumerate() {
            below += count;
            if below >= target {
                return self.values.get(index + 1).filter(|_| below == target).map_or(x, |&next| x.midpoint(next));
            }
        }
        self.greatest()
    }

    /// A small stand-in on which smooth functions have nearly the same mean, as its values and weights.
    ///
    /// Each of about `runs` runs of neighbours becomes the two points that share its first three moments, so the error
    /// falls as `runs`⁻⁴. The runs shorten towards the ends, where values lie far apart, and the extremes are kept.
    pub(crate) fn condensed(self, runs: usize) -> (Vec<f64>, Vec<f64>) {
        let (length, mut start) = (self.values.len(), 0);
        let mut entries = Vec::new();
        while start < length {
            let size = (length.min(10 * start.min(length - start)) / runs).max(1);
            let run = self.part(start..start + size);
            if size <= 2 {
                entries.extend(run.entries())
            } else {
                entries.extend(run.gauss_pair())
            }
            start += size;
        }
        entries.into_iter().unzip()
    }

    fn gauss_pair(self) -> [(f64, f64); 2] {
        let (low, width, total) = (self.least(), self.greatest() - self.least(), self.total());
        let centre = self.mean_of(|x| (x - low) / width);
        let [second, third] = self.means(|x| [2, 3].map(|power| ((x - low) / width - centre).powi(power)));
        let lean = third / second / 2.0;
        let half = (second + lean * lean).sqrt();
        [-half, half].map(|side| {
            ((low + (centre + lean + side) * width).clamp(low, self.greatest()), total * (1.0 - lean / side) / 2.0)
        })
    }
}
