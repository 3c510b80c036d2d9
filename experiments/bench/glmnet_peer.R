# Usage: Rscript glmnet_peer.R DATA.doubles lsq|logistic ALPHA THRESH C...
# Two classes. A THRESH of 0 is glmnet's default. Prints the fit's seconds and CPU seconds, then the
# bias and weights at the last C.
suppressPackageStartupMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
numbers <- as.numeric(arguments[-(1:2)])
alpha <- numbers[1]
thresh <- if (numbers[2] > 0) numbers[2] else formals(glmnet)$thresh
costs <- numbers[-(1:2)]

input <- file(arguments[1], "rb")
take <- function(count) readBin(input, "double", count)
size <- take(2)
nonzeros <- take(1)
t <- 2 * take(size[1]) - 1
if (nonzeros > 0) {
  starts <- take(size[2] + 1)
  rows <- take(nonzeros)
  x <- sparseMatrix(rows, p = starts, x = take(nonzeros), dims = size, index1 = FALSE)
} else {
  x <- matrix(take(prod(size)), size[1])
}
close(input)

family <- if (arguments[2] == "lsq") "gaussian" else "binomial"
lambda <- 1 / (size[1] * costs)
if (family == "gaussian" && alpha == 0) lambda <- lambda * sqrt(1 - mean(t)^2)  # it scales t
invisible(glmnet(diag(4), 1:4))  # a first fit loads code, which is no part of solving
times <- system.time(fit <- glmnet(x, t, family, alpha = alpha, lambda = lambda,
                                   standardize = FALSE, thresh = thresh, maxit = 1e8))
last <- coef(fit)[, length(costs)]
cat(sprintf("%.17g", c(times[["elapsed"]], times[["user.self"]] + times[["sys.self"]], last)), "\n")
