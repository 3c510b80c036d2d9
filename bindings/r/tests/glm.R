# Formulas, factors, weights and missing values mean what they mean to glm.
library(linclass)

set.seed(1)
n <- 300
d <- data.frame(
  x = rnorm(n), `a b` = runif(n, 1, 2), text = sample(c("u", "v", "w"), n, TRUE),
  f = factor(sample(c("z", "a", "m"), n, TRUE), c("z", "unused", "a", "m")),
  o = ordered(sample(3, n, TRUE)), flag = runif(n) < 0.5, w = sample(0:3, n, TRUE),
  check.names = FALSE
)
d$y <- factor(runif(n) < plogis(d$x + (d$f == "a")), c(TRUE, FALSE), c("yes", "no"))
d$x[c(3, 10)] <- NA
exact <- glm.control(epsilon = 1e-14, maxit = 100)
same <- function(a, b) isTRUE(all.equal(a, b, tolerance = 1e-6))

formulas <- list(
  y ~ x + f + text + flag + `a b`, y ~ x * f + o + log(`a b`), y ~ poly(`a b`, 2) + f:x
)
for (link in c("logit", "probit")) {
  for (formula in formulas) {
    ours <- linclass(formula, d, if (link == "logit") "logistic" else link,
      weights = w, subset = `a b` > 1.1, na.action = na.exclude, inference = TRUE, tol = 1e-13
    )
    theirs <- glm(formula, binomial(link), d,
      weights = w, subset = `a b` > 1.1, na.action = na.exclude, control = exact
    )
    stopifnot(
      ours$status == "optimal",
      same(coef(ours), coef(theirs)),
      same(coef(summary(ours)), coef(summary(theirs))),
      same(AIC(ours), AIC(theirs)),
      same(predict(ours, type = "response"), fitted(theirs)),
      same(predict(ours, d[1:12, ], type = "link"), predict(theirs, d[1:12, ])),
      same(predict(ours, d[1, ], type = "link"), predict(theirs, d[1, ]))
    )
  }
}

sums <- list(f = "contr.sum")
fit <- linclass(y ~ f + x, d, contrasts = sums, tol = 1e-13)
stopifnot(
  same(coef(fit), coef(glm(y ~ f + x, binomial, d, contrasts = sums, control = exact))),
  identical(coef(linclass(d, formula = y ~ f + x, contrasts = sums, tol = 1e-13)), coef(fit)),
  nobs(fit) == n - 2,
  nrow(model.frame(fit)) == n - 2,
  identical(names(coef(update(fit, . ~ . - x))), c("(Intercept)", "f1", "f2")),
  identical(unname(is.na(predict(fit, d))), is.na(d$x)),
  length(predict(fit, d[0, ])) == 0,
  identical(predict(fit, threshold = 0.7) == "no", unname(predict(fit, type = "response") >= 0.7)),
  identical(predict(fit) == "no", unname(predict(fit, type = "response") >= 0.5))
)

# A matrix, dense or sparse, is the same problem.
x <- cbind(x = d$x, flag = d$flag)
theirs <- glm(d$y ~ x, binomial, weights = d$w, subset = 1:200, na.action = na.exclude, control = exact)
forms <- list(x)
if (requireNamespace("Matrix")) forms[[2]] <- Matrix::Matrix(x, sparse = TRUE)
for (form in forms) {
  fit <- linclass(form, d$y, weights = d$w, subset = 1:200, na.action = na.exclude, tol = 1e-13)
  stopifnot(
    same(unname(coef(fit)), unname(coef(theirs))),
    same(unname(predict(fit, type = "response")), unname(fitted(theirs))),
    identical(predict(fit, form[, 2:1]), predict(fit, form))
  )
}
