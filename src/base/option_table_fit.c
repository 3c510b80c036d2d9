#include <math.h>

#include "base/options.h"

/* clang-format off */
const lc_option lc_fit_option_rows[] = {
    {{"C", "X", NULL, "model", "weight of the loss against the penalty (none: no penalty; hard margin)"},
     LC_OPTION_NUMBER, LC_FIELD(fit.C), 1e-100, 1e100},
    {{"penalty", "l2|l1|elastic", "l2", "model", "the penalty that -C brings"},
     LC_OPTION_CHOICE, LC_FIELD(fit.penalty), 0, 0},
    {{"l1-ratio", "R", NULL, "model", "elastic: the penalty is R |w|_1 + (1 - R) |w|^2 / 2 (default: 0.5)"},
     LC_OPTION_SHARE, LC_FIELD(fit.l1_ratio), 0, 1},
    {{"loss", "hinge|squared-hinge", "hinge", "model", "svm: the price of a shortfall from the margin; squared-hinge takes logistic's solvers"},
     LC_OPTION_CHOICE, LC_FIELD(fit.loss), 0, 0},
    {{"multiclass", "auto|ovr|ovo", "auto", "model", "more than two classes: the model's own way, one-vs-rest or one-vs-one"},
     LC_OPTION_CHOICE, LC_FIELD(fit.multiclass), 0, 0},
    {{"scale", "none|standard|minmax|N", "none", "model", "pose the problem on scaled features; N divides them by N"},
     LC_OPTION_TEXT, LC_FIELD(fit.scale), 0, 0},
    {{"basis", "poly:D|gauss:N|gauss", "none", "model", "fit to functions of the scaled features: monomials up to degree D, or Gaussian bumps around N seeded rows or --centres"},
     LC_OPTION_TEXT, LC_FIELD(fit.basis), 0, 0},
    {{"centres", "FILE", NULL, "model", "--basis gauss: a row for each bump, with the data's features"},
     LC_OPTION_TEXT, LC_FIELD(fit.centres), 0, 0},
    {{"basis-width", "S", NULL, "model", "a bump is exp(-|x - centre|^2 / 2S^2) (default: S^2 is half the sum of the variances)"},
     LC_OPTION_NUMBER, LC_FIELD(fit.basis_width), 1e-100, 1e100},
    {{"class-weight", "balanced|A=2,B=1", NULL, "model", "multiply the loss of each class"},
     LC_OPTION_TEXT, LC_FIELD(fit.class_weight), 0, 0},
    {{"threshold", "X", NULL, "model", "two classes: positive where the probability (or, lacking one, the score) is at least X"},
     LC_OPTION_NUMBER, LC_FIELD(fit.threshold), -INFINITY, INFINITY},

    {{"solver", "NAME", "auto", "solver", "the algorithm; auto is the fastest that certifies"},
     LC_OPTION_TEXT, LC_FIELD(fit.solver), 0, 0},
    {{"start", "b,w1,...", NULL, "solver", "the starting point, in the file's units"},
     LC_OPTION_TEXT, LC_FIELD(fit.start), 0, 0},
    {{"step", "X", NULL, "solver", "first step of steepest, conjugate-*, bfgs and sgd; the perceptron's rate"},
     LC_OPTION_NUMBER, LC_FIELD(fit.step), 0, 1e100},
    {{"shrink", "X", "0.5", "solver", "steepest: the factor on a step that fails"},
     LC_OPTION_NUMBER, LC_FIELD(fit.shrink), 0, 1},
    {{"grad-tol", "X", NULL, "solver", "stop once the gradient's 2-norm is below X"},
     LC_OPTION_NUMBER, LC_FIELD(fit.grad_tol), 0, INFINITY},

    {{"tol", "X", "1e-9", "limits", "the relative gap that counts as optimal"},
     LC_OPTION_NUMBER, LC_FIELD(fit.tol), 0, 1},
    {{"max-iter", "N", NULL, "limits", "stop after N iterations"},
     LC_OPTION_COUNT, LC_FIELD(fit.max_iter), 1, 1e15},
    {{"time-limit", "SECONDS", NULL, "limits", "stop after this long"},
     LC_OPTION_NUMBER, LC_FIELD(fit.time_limit), 0, INFINITY},

    {{"inference", NULL, NULL, "report", "standard errors, z, p, deviance and AIC (logistic or probit, two classes, no -C)"},
     LC_OPTION_FLAG, LC_FIELD(fit.inference), 0, 0},
    {{"keep-trace", NULL, NULL, "library", "record each iteration, for traces and step-by-step figures"},
     LC_OPTION_FLAG, LC_FIELD(fit.keep_trace), 0, 0},

    {{"seed", "N", "1", "seed", "seed of the random numbers"},
     LC_OPTION_COUNT, LC_FIELD(fit.seed), 0, 4294967294.0},
    {{"threads", "N", NULL, "threads", "threads to use (default: all cores)"},
     LC_OPTION_COUNT, LC_FIELD(fit.threads), 1, 256},
    {{NULL}, 0, 0, 0, 0}};
/* clang-format on */
