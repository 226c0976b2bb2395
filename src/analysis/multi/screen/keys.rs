//! The numbers that only the Multi screen shows.

use crate::analysis::keys::keys;
use crate::info::About;

keys! {
    ENTROPY_Q: "q.entropy", "entropy of Q", 1, "Q's entropy", "over the draws from Q, −log q averages {v}";
    DRAWN_ENTROPY: "entropy_of_draws", "H of the draws", 1, "the mean surprisal of the draws", "over these draws −log p averages {v}, which estimates the entropy";
    MEAN: "mean", "mean", 0, "a coordinate's mean", "its mean is {v}";
    SD: "sd", "sd", 0, "a coordinate's standard deviation", "its standard deviation is {v}";
    DRAWN_MEAN: "mean_of_draws", "of draws", 0, "the mean of the draws", "the draws average {v}";
    MEAN_Q: "q.mean", "Q's mean", 0, "a coordinate's mean under Q", "its mean under Q is {v}";
    SD_Q: "q.sd", "Q's sd", 0, "a coordinate's standard deviation under Q", "its standard deviation under Q is {v}";
    RESULTANT: "resultant", "length of mean", 0, "the length of the mean of a direction", "the draws average to a length of {v}: 0 is uniform and 1 is certain";

    GIVEN_MEAN: "conditional_mean", "mean, given", 0, "the mean of the coordinate up, given the one across", "on the line the mean is {v}; it follows the line as it moves";
    GIVEN_VARIANCE: "conditional_variance", "variance, given", 0, "its variance", "on the line the variance is {v}; a normal's is the same wherever the line is";
    ALONE_VARIANCE: "marginal_variance", "variance, alone", 0, "its variance with nothing given", "with nothing known the variance is {v}";
    ALONE_ENTROPY: "marginal_entropy", "H, alone", 1, "a coordinate's own entropy", "with nothing known its entropy is {v}";
    GIVEN_ENTROPY: "conditional_entropy", "H, given", 1, "a coordinate's entropy given the others, on average", "once the other is known, its entropy is {v} on average";
    INFORMATION: "mutual_information", "mutual info", 1, "the first entropy less the second", "each of the two coordinates tells {v} about the other";
    PARTIAL: "partial_correlation", "partial corr", 0, "the correlation of two coordinates given the rest", "given all the others, the two coordinates in view have a correlation of {v}";

    PRIOR_ENTROPY: "prior_entropy", "H(prior)", 1, "the entropy before the reading", "before the reading the entropy of the vector is {v}";
    POSTERIOR_ENTROPY: "posterior_entropy", "H(posterior)", 1, "the entropy after it", "after the reading its entropy is {v}, whatever was read";
    EXPECTED_GAIN: "mutual_information", "I(x; y)", 1, "the first less the second", "a reading tells {v} on average: less noise, more information";
    GAIN: "information_gain", "KL(post‖prior)", 1, "KL(posterior‖prior)", "this reading moved the belief by {v}";
    EVIDENCE: "evidence", "p(y)", 0, "the density of the reading under the prior", "before it was made, this reading had a density of {v}";
    POSTERIOR_MEAN: "posterior_mean", "mean after", 0, "a coordinate's posterior mean", "after the reading the coordinate across has a mean of {v}";
    POSTERIOR_SD: "posterior_sd", "sd after", 0, "its posterior standard deviation", "after the reading the coordinate across has a standard deviation of {v}";

    BEFORE: "entropy", "H(x)", 1, "the entropy of the two coordinates", "before the map the entropy of the two coordinates is {v}";
    LOG_DET: "log_det", "log |det A|", 1, "the logarithm of the factor by which areas grow", "stretching every area by |det A| adds {v}";
    AFTER: "entropy_after", "H(A·x + b)", 1, "the sum of the two", "the entropy of the image is {v}: H(x) + log |det A|";
    DET: "det", "det A", 0, "the signed factor by which areas grow", "the unit square becomes a parallelogram of area {v}; below 0 it is flipped";
    JACOBIAN: "jacobian", "Jacobian", 0, "|∂(x, y)/∂(r, θ)| = r", "a cell dr·dθ here covers {v} times that area of the plane";
    PLANE_DENSITY: "density", "p(x, y)", 0, "the density in the plane", "in the plane the density at the cell is {v}";
    POLAR_DENSITY: "polar_density", "p(r, θ)", 0, "r·p(x, y), for θ in radians", "in r and θ, in radians, the density is r·p(x, y) = {v}";

    ROOT: "root", "√D", 0, "the root of the dimension", "the draws gather at a distance of {v} from the centre";
    RADIUS_MEAN: "radius_mean", "mean of r", 0, "the mean distance from the centre", "a draw lies {v} from the centre on average";
    RADIUS_SD: "radius_sd", "sd of r", 0, "its standard deviation", "the shell is {v} thick, and never more than 1/√2";
    SQUARE_MEAN: "square_mean", "mean of r²", 0, "D", "r² is a sum of D squares, so its mean is D = {v}";
    SQUARE_VARIANCE: "square_variance", "variance of r²", 0, "2D", "each square has a variance of 2, so r² has 2D = {v}";
    IN_SHELL: "in_shell", "within 10% of √D", 0, "the chance of a radius within a tenth of √D", "a share {v} of the draws lies within a tenth of √D";
    DRAWN_RADIUS: "radius_of_draws", "r of the draws", 0, "the mean radius of the draws", "these draws lie {v} from the centre on average";

    ETA: "eta", "η", 0, "a natural parameter", "this statistic has a weight of {v} in the exponent";
    SLOPE: "moment", "E[T]", 0, "the mean of its statistic", "the statistic averages {v}, which is the slope of the tangent";
    CURVATURE: "curvature", "Var T", 0, "the variance of its statistic", "the statistic has a variance of {v}: the curvature of A, and Fisher's information";
}
