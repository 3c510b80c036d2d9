# The recipes for R, on the data of equivalents.sh.
suppressPackageStartupMessages(library(glmnet))
glmnet.control(epsnr = 1e-15, mxitnr = 100)  # for its Newton steps under other links

cost <- 0.7     # not 1, which is its own reciprocal
exact <- 1e-6   # of the largest coefficient; a peer at its tightest leaves less than this
single <- 1e-4  # LIBSVM keeps its kernel values in single precision
apart <- 1e-3   # answers to different problems are at least so far apart

two <- read.csv("two.csv")
three <- read.csv("three.csv")
x <- as.matrix(two[1:4])
t <- ifelse(two$class == 3, 1, -1)
weightings <- list("--ignore weight" = rep(1, nrow(two)), "--weight weight" = two$weight)

# The numbers that a jq filter picks from linclass's JSON.
linclass <- function(arguments, filter) {
  as.numeric(system(sprintf("linclass %s --json | jq '%s | numbers'", arguments, filter),
                    intern = TRUE))
}

# (b, w) of each score in turn. Also leaves the model in model.json.
ours <- function(options, file = "two.csv", weighting = "--ignore weight") {
  linclass(paste("fit", options, file, weighting, "-o model.json"),
           "[.bias, .weights] | transpose | flatten[]")
}

our_probabilities <- function(model) {
  ours(model, "three.csv")
  linclass("predict model.json three.csv --proba", ".probabilities | transpose | flatten[]")
}

distance <- function(a, b) {
  stopifnot(length(a) > 0, length(a) == length(b))
  max(abs(a - as.vector(b))) / max(abs(a))
}

agree <- function(a, b, tolerance = exact) {
  if (!(distance(a, b) <= tolerance)) stop(deparse(sys.call()), ": ", distance(a, b), " apart")
}

differ <- function(a, b) stopifnot(distance(a, b) >= apart)

recipe <- function(name, check) {
  force(check)
  cat("ok", name, "\n")
}

net <- function(family, alpha, lambda, weights, y = t) {
  as.vector(coef(glmnet(x, y, family, weights, alpha = alpha, lambda = lambda,
                        standardize = FALSE, thresh = 1e-20)))
}

deviation <- function(weights) sqrt(1 - weighted.mean(t, weights)^2)

# (rho, w) of a fit to two classes.
support_vector_machine <- function(rows) {
  fit <- e1071::svm(x[rows, ], factor(t[rows]), kernel = "linear", cost = cost, scale = FALSE,
                    tolerance = 1e-9)
  c(fit$rho, crossprod(fit$coefs, fit$SV))
}

recipe("defaults", {
  svm <- formals(getS3method("svm", "default", envir = asNamespace("e1071")))
  stopifnot(glm.control()$epsilon == 1e-8, glm.control()$maxit == 25,
            formals(nnet::nnet.default)$reltol == 1e-8, formals(nnet::nnet.default)$maxit == 100,
            formals(glmnet)$thresh == 1e-7, formals(glmnet)$standardize,
            svm$tolerance == 1e-3, svm$scale)
})

recipe("lm", for (option in names(weightings)) {
  agree(ours("lsq", weighting = option), coef(lm(t ~ x, weights = weightings[[option]])))
})

recipe("lm with a dependent column", {
  twice <- data.frame(x, copy = x[, 1], t)
  write.csv(twice, "twice.csv", row.names = FALSE)
  peer <- coef(lm(t ~ ., twice))
  stopifnot(is.na(peer["copy"]))
  agree(ours("lsq", "twice.csv", ""), c(peer[1], peer[2] / 2, peer[3:5], peer[2] / 2))
})

recipe("glm", for (model in c("logistic", "probit")) {
  link <- if (model == "logistic") "logit" else "probit"
  fit <- glm(factor(t) ~ x, binomial(link), epsilon = 1e-15)
  stopifnot(fit$converged)
  inference <- paste("fit", model, "two.csv --ignore weight --inference")
  agree(ours(model), coef(fit))
  agree(linclass(inference, ".std_errors[]"), coef(summary(fit))[, 2])
  agree(linclass(inference, ".p_values[]"), coef(summary(fit))[, 4])
  agree(linclass(inference, "(.deviance, .null_deviance, .aic)"),
        c(fit$deviance, fit$null.deviance, fit$aic))
})

recipe("glm under separation", {
  parted <- data.frame(x, class = x[, 3] > 1.75)
  write.csv(parted, "parted.csv", row.names = FALSE)
  fit <- suppressWarnings(glm(class ~ ., binomial, parted))
  stopifnot(max(coef(summary(fit))[, 2]) > 1000,
            linclass("fit logistic parted.csv --inference 2>/dev/null", ".std_errors | length") == 0)
})

recipe("text columns", {
  coded <- data.frame(x, colour = rep_len(c("red", "blue", "green"), nrow(x)), t)
  write.csv(coded, "coded.csv", row.names = FALSE)
  agree(ours("lsq", "coded.csv", ""), coef(lm(t ~ ., coded)))
})

recipe("glmnet", for (option in names(weightings)) {
  weights <- weightings[[option]]
  lambda <- 1 / (sum(weights) * cost)
  mine <- function(options) ours(paste(options, "-C", cost), weighting = option)
  agree(mine("logistic"), net("binomial", 0, lambda, weights))
  agree(mine("logistic --penalty l1"), net("binomial", 1, lambda, weights))
  agree(mine("lsq --penalty l1"), net("gaussian", 1, lambda, weights))
  agree(mine("lsq"), net("gaussian", 0, deviation(weights) * lambda, weights))
  differ(mine("lsq"), net("gaussian", 0, lambda, weights))

  ratio <- 0.3
  elastic <- paste("--penalty elastic --l1-ratio", ratio)
  q <- ratio + (1 - ratio) * deviation(weights)
  agree(mine(paste("logistic", elastic)), net("binomial", ratio, lambda, weights))
  agree(mine(paste("lsq", elastic)), net("gaussian", ratio / q, q * lambda, weights))
  differ(mine(paste("lsq", elastic)), net("gaussian", ratio, lambda, weights))
  # binomial() takes weights for counts, and warns of fractions.
  agree(mine("probit"), suppressWarnings(net(binomial("probit"), 0, lambda, weights, t > 0)))
})

recipe("glmnet's n is the sum of the weights", {
  differ(ours(paste("logistic -C", cost), weighting = "--weight weight"),
         net("binomial", 0, 1 / (nrow(x) * cost), two$weight))
})

recipe("multinom", {
  fit <- nnet::multinom(class ~ . - weight, three, reltol = 1e-16, maxit = 1e4, trace = FALSE)
  theta <- matrix(ours("logistic", "three.csv"), ncol = 3)
  agree(theta[, -1] - theta[, 1], base::t(coef(fit)))
  agree(our_probabilities("logistic"), fitted(fit))
})

recipe("svm, whose first row's class is positive", {
  mine <- ours(paste("svm -C", cost))
  agree(mine, c(1, -1, -1, -1, -1) * support_vector_machine(order(t)), single)
  agree(mine, c(-1, 1, 1, 1, 1) * support_vector_machine(order(-t)), single)
})

recipe("lda", {
  agree(our_probabilities("lda"), predict(MASS::lda(class ~ . - weight, three))$posterior)
})

recipe("priors and reduced rank", {
  fit <- MASS::lda(class ~ . - weight, three, prior = c(0.2, 0.1, 0.7))
  model <- "lda --priors 1=0.2,2=0.1,3=0.7"
  agree(our_probabilities(model), predict(fit)$posterior)
  agree(our_probabilities(paste(model, "--rank 1")), predict(fit, dimen = 1)$posterior)
})

recipe("qda", {
  fit <- MASS::qda(class ~ . - weight, three, prior = c(0.2, 0.1, 0.7))
  agree(our_probabilities("qda --priors 1=0.2,2=0.1,3=0.7"), predict(fit)$posterior)
})

recipe("naiveBayes", for (laplace in c(0, 2)) {
  coded <- data.frame(three[1:2], colour = factor(rep_len(c("red", "blue", "green", "red"), nrow(three))),
                      three[3:4], class = factor(three$class))
  write.csv(coded, "coded.csv", row.names = FALSE)
  ours(paste("naive-bayes --laplace", laplace), "coded.csv", "")
  agree(linclass("predict model.json coded.csv --proba", ".probabilities | transpose | flatten[]"),
        predict(e1071::naiveBayes(class ~ ., coded, laplace = laplace), coded, type = "raw"))
})
