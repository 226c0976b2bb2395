//! The keys of joints, chains, rankings, word association and predictions.

use crate::analysis::keys::keys;
use crate::info::About;

keys! {
    ENTROPY_X: "entropy_x", "H(X)", 1, "the entropy of the rows' variable", "X alone holds {v}";
    ENTROPY_Y: "entropy_y", "H(Y)", 1, "the entropy of the columns' variable", "Y alone holds {v}";
    JOINT_ENTROPY: "joint_entropy", "H(X,Y)", 1, "−Σ p(x,y) log p(x,y)", "the pair holds {v}: H(X) + H(Y|X), or H(X) + H(Y) − I(X;Y)";
    Y_GIVEN_X: "entropy_y_given_x", "H(Y|X)", 1, "−Σ p(x,y) log p(y|x)", "once X is known, {v} of Y remain unknown on average";
    X_GIVEN_Y: "entropy_x_given_y", "H(X|Y)", 1, "−Σ p(x,y) log p(x|y)", "once Y is known, {v} of X remain unknown on average";
    INFORMATION: "mutual_information", "I(X;Y)", 1, "Σ p(x,y) log p(x,y)/(p(x)p(y))", "X tells {v} about Y, and Y as much about X";
    CAPACITY: "capacity", "capacity", 1, "the greatest mutual information of the rows p(y|x), over all inputs", "no input gets more than {v} through the rows p(y|x)";
    BEST_INPUT: "capacity_input", "best input", 0, "an input p(x) that reaches the capacity", "the input that reaches the capacity";
    PMI: "pmi", "PMI", 1, "log p(x,y)/(p(x)p(y))", "{X} occurs here more often than by chance, by {v}";
    MEAN_Y: "mean_y_given_x", "E[Y|X]", 0, "the mean of Y for each x that can occur", "the mean of Y for each x";

    ENTROPY_RATE: "entropy_rate", "entropy rate", 1, "Σ π(i)·H(next | i), for the stationary π", "in the long run each step brings {v} of surprise";
    STATIONARY_ENTROPY: "stationary_entropy", "H(stationary)", 1, "the entropy of the stationary distribution", "without knowing the last state, a state would hold {v}";
    PERIOD: "period", "period", 0, "the greatest common divisor of the lengths of the cycles in the closed class", "a state recurs only after a multiple of {v} steps";
    STATIONARY: "stationary", "stationary", 0, "the distribution that a step leaves unchanged", "where the chain spends its time";
    TRANSITIONS: "transitions", "transitions", 0, "p(next | state)", "the chance of each step";
    SYMBOLS: "symbols", "symbols", 0, "the number of different symbols", "the sequence has {v} different symbols";
    CONTEXTS: "contexts", "contexts", 0, "the number of different contexts that occur", "{v} different contexts occur, and only those are held";
    HELD_OUT: "held_out", "held out", 1, "the cross-entropy of a symbol of the last fifth, learning from the rest", "learnt from the first four fifths, it pays {v} a symbol on the last";
    HELD_OUT_BY_ORDER: "held_out_by_order", "held out", 1, "the same, by order and by prior", "held-out cross-entropy by order and prior";
    KL_RATE: "kl_rate", "KL rate", 1, "Σ π(i)·KL(P(next | i) ‖ Q(next | i)), for P's stationary π", "each step of P adds {v} of evidence against Q";
    KL_RATE_REVERSE: "kl_rate_reverse", "reverse KL rate", 1, "the same with P and Q swapped", "each step of Q adds {v} of evidence against P";

    GAIN: "mutual_information", "gain", 1, "the mutual information of the observed frequencies: information gain", "{X} tells {v} about the target in these rows";
    GAIN_CORRECTED: "mutual_information_corrected", "beyond chance", 1, "the gain, less its mean when the target is shuffled; the ranking", "{X} tells {v} about the target, beyond chance";
    TARGET_ENTROPY: "target_entropy", "H(target)", 1, "the entropy of the target, which no gain can pass", "the target holds {v}";
    NEAR: "count_near", "near", 0, "how often the word occurs within the window", "{X} occurs {v} times within the window";
    OCCURRENCES: "count", "in all", 0, "how often the word occurs in the whole text", "{X} occurs {v} times";

    LOG_LOSS: "log_loss", "log loss", 1, "the mean over the rows of −log p(true class)", "the true class costs {v} of surprise a row";
    ACCURACY: "accuracy", "accuracy", 0, "the share of rows whose likeliest class is the true one", "the likeliest class is right in a share {v} of the rows";
    BASELINE: "baseline_log_loss", "frequencies alone", 1, "the loss of always predicting the classes' frequencies", "predicting only the classes' frequencies would cost {v} a row";
    CALIBRATION_ERROR: "calibration_error", "calibration error", 0, "the mean gap between predicted and observed, over ten bins", "predictions miss the observed shares by {v} on average";
    MEAN_KL: "kl", "KL to the other", 1, "the mean over the rows of KL(first model ‖ second)", "row by row, the other model is {v} from this one";
    MEAN_KL_REVERSE: "kl_reverse", "KL from the other", 1, "the same with the models swapped", "row by row, this model is {v} from the other";
    OTHER_LOSS: "other_log_loss", "the other's loss", 1, "the second model's log_loss", "the other model pays {v} a row";
    WORST: "worst_rows", "worst rows", 1, "the rows with the greatest loss", "the rows with the greatest loss";
    CALIBRATION: "calibration", "calibration", 0, "for each tenth of predicted probability: its rows, their mean prediction and how often it came true", "predicted against observed";

    MODEL_ENTROPY: "conditional_entropy", "H(Y|X)", 1, "the mean over the rows of the entropy of the model's p(y|x)", "the model leaves {v} of the target unknown";
    HELD_OUT_LOSS: "held_out_log_loss", "held-out loss", 1, "the log_loss on a fifth of each class, of a model made from the rest", "a row that the model has not seen costs {v}";
    HELD_OUT_ACCURACY: "held_out_accuracy", "held-out accuracy", 0, "the accuracy on those rows", "the model is right in a share {v} of the rows that it has not seen";
    HELD_OUT_ROWS: "held_out_n", "held-out rows", 0, "the number of those rows", "{v} rows were held out";
    FEATURES: "features", "features", 0, "the number of indicators of a column's value and a class", "the model has {v} features";
    PENALTY: "l2", "penalty", 0, "L, where L/2·‖weights‖² is added to the summed loss in nats", "the penalty on the weights is {v}";
    BIASES: "biases", "biases", 0, "the unpenalised weight of each class; they sum to 0", "the weight of each class in every context";
    GIVEN: "probabilities", "p(y|x)", 0, "the model's p(y|x) in the context of --given", "the chance of each class in this context";
    FEATURE_GAIN: "gain", "gain", 1, "the fall in log_loss when the feature was added and every weight refitted", "adding {X} saved {v} a row";
    WEIGHT: "weight", "weight", 0, "the feature's Lagrange multiplier, which is added to its class's logit", "{X} adds {v} to the logit of its class";
    IN_DATA: "expectation_data", "in the data", 0, "the share of the rows in which the feature holds", "{X} holds in a share {v} of the rows";
    IN_MODEL: "expectation_model", "in the model", 0, "the same under the model; it is less by l2·weight/n", "the model expects {X} in a share {v} of the rows";
}
